#pragma once

#include "cpu/diffusion/helmholtz_rows.h"
#include "cpu/parallel/team.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

/// The values at which the edges hold a field.
struct HeldValues {
    explicit HeldValues(const Boundary& boundary);

    std::optional<float> first; ///< None if no edge holds it.
    bool differ = false;
};

/// The samples of a field that diffusion solves for, as runs along the rows. Those in solids and
/// on the edges of the box are left out. They fall into parts that exchange nothing. A part that no
/// edge and no wall holds at a value is floating: it keeps its sum, and stays within its range.
class Unknowns {
public:
    Unknowns(const Grid& grid, const Boundary& boundary);

    /// For ink or heat among solids. The regions are on a grid of `region_rows` rows.
    void find(const FluidRegions& regions, int region_rows, const CutSamples& cuts);
    /// For a component of the velocity among solids. It counts as one part.
    void find(const CutSamples& cuts);

    [[nodiscard]] bool includes(glm::ivec3 cell) const { return run_at(cell) != nullptr; }

    struct Whole {
        std::optional<float> held; ///< None if it floats.
        bool driven = false;
        double samples = 0;
    };
    /// None if there are several parts.
    [[nodiscard]] std::optional<Whole> whole() const;

    /// Finds the equilibrium of each part: its mean if it floats, and else the value that holds it.
    /// Returns all of an opening but the sums that involve the deviation or the pull.
    [[nodiscard]] DiffusionConvergence::Opening survey(const Field& field, const Team& team);
    /// deviation = field − equilibrium. It and `pull` become zero at the other samples.
    void deviation_row(const Field& field, Field& deviation, Field& pull, Row row) const;
    /// field = equilibrium + share × deviation
    void shrink_row(Field& field, const Field& deviation, float share, Row row) const;
    /// Adds weight × `correction`, and keeps the sum and the range of each floating part. With
    /// `less_mean`, the correction's mean in each is subtracted first. It renews the ghost cells.
    void correct(Field& field, const Field& correction, float weight, bool less_mean,
                 const Team& team);

private:
    using Totals = RunTotals;
    struct Run {
        int begin;
        int end;
        int part;
        Totals totals{};
    };
    struct Part {
        bool floats = true;
        double samples = 0;
        Totals old{};    ///< Of the field as it was surveyed.
        Totals latest{}; ///< As `gather` left them.
        float equilibrium = 0;
    };

    [[nodiscard]] const Run* run_at(glm::ivec3 cell) const;
    /// `pins` are the samples of a row to leave out.
    void find_between(FunctionRef<std::span<const SolidSample>(Row)> pins);
    void count_parts(int parts);
    /// Sets each part's `latest` to the totals of what `work(run, row)` returns for its runs.
    template <class Work>
    void gather(const Team& team, const Work& work);
    void return_excess(float* cells, const Run& run) const;

    Grid grid_;
    Boundary boundary_;
    HeldValues held_;
    ByRow<Run> runs_;
    std::vector<Part> parts_;
};

/// A floating part has gained `added.sum`. Each sample gives back the result times t (1 − t), with
/// t as for the slack. So the field stays in its range, and a background at either bound stays
/// exact.
[[nodiscard]] float share_to_return(const RunTotals& added, Bounds range);

/// The listed sample at `cell`, or else one with no solid near.
[[nodiscard]] CutSample sample_at(const CutSamples* cuts, glm::ivec3 cell);

} // namespace whorl::cpu
