#pragma once

#include "cpu/diffusion/helmholtz_rows.h"
#include "cpu/parallel/team.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"

#include <optional>
#include <vector>

namespace whorl::cpu {

/// The values that the Dirichlet boundaries of a field impose.
struct DirichletValues {
    explicit DirichletValues(const Boundary& boundary);

    std::optional<float> first; ///< Empty if there is no Dirichlet boundary.
    bool differ = false;
};

/// The unknowns of implicit diffusion, as runs along the rows: all samples but those in solids and
/// on the edges of the box. They form connected regions. A region with no Dirichlet boundary is a
/// pure Neumann problem, so it must conserve its sum and stay within its old range.
class Unknowns {
public:
    Unknowns(const Grid& grid, const Boundary& boundary);

    using RegionRuns = FunctionRef<std::span<const FluidRegions::Run>(Row)>;
    /// For a scalar among solids. The regions are on a grid of `region_rows` rows.
    void find(RegionRuns runs, int region_rows, const CutSamples& cuts);
    /// For a component of the velocity among solids, which counts as one region.
    void find(const CutSamples& cuts);

    [[nodiscard]] bool includes(glm::ivec3 cell) const { return run_at(cell) != nullptr; }

    struct SingleRegion {
        std::optional<float> dirichlet_value; ///< Empty for a pure Neumann problem.
        bool dirichlet_values_differ = false;
        double samples = 0;
    };
    /// Empty if there are several regions.
    [[nodiscard]] std::optional<SingleRegion> single_region() const;

    /// Finds each region's equilibrium: its Dirichlet value, or else its mean. Returns the initial
    /// sums, except for those that involve the deviation or the Laplacian.
    [[nodiscard]] DiffusionConvergence::InitialSums find_equilibria(const Field& field,
                                                                    const Team& team);
    /// deviation = field − equilibrium. It and `laplacian` become zero outside the unknowns.
    void deviation_row(const Field& field, Field& deviation, Field& laplacian, Row row) const;
    /// The first guess: field = equilibrium + theta × deviation.
    void guess_row(Field& field, const Field& deviation, float theta, Row row) const;
    /// Adds weight × `correction`, keeps the sum and the range of each Neumann region, and fills
    /// the ghost cells. With `zero_mean`, it first subtracts the correction's mean in each.
    void correct(Field& field, const Field& correction, float weight, bool zero_mean,
                 const Team& team);

private:
    struct Run {
        int begin;
        int end;
        int region;
        RunTotals totals{};
    };
    struct Region {
        bool neumann = true;
        double samples = 0;
        RunTotals old{};    ///< Of the field before the solve.
        RunTotals latest{}; ///< The result of the last `reduce`.
        float equilibrium = 0;
    };

    [[nodiscard]] const Run* run_at(glm::ivec3 cell) const;
    /// Makes one region of all samples but those that `excluded` lists for each row.
    void find_excluding(FunctionRef<std::span<const SolidSample>(Row)> excluded);
    void count_samples(int count);
    /// Sets each region's `latest` to the totals of what `work(run, row)` returns for its runs.
    template <class Work>
    void reduce(const Team& team, const Work& work);
    void restore_sum(float* cells, const Run& run) const;

    Grid grid_;
    Boundary boundary_;
    DirichletValues dirichlet_;
    ByRow<Run> runs_;
    std::vector<Region> regions_;
};

/// The factor that restores the sum of a Neumann region, which has gained `added.sum`. Each sample
/// loses the factor times t (1 − t), with t as in `RunTotals`. So the field stays in its range, and
/// a background at either bound stays exact.
[[nodiscard]] float redistribution_factor(const RunTotals& added, ValueBounds range);

/// The cut sample at `cell`, or one of open fluid if none is listed.
[[nodiscard]] CutSample sample_at(const CutSamples* cuts, glm::ivec3 cell);

} // namespace whorl::cpu
