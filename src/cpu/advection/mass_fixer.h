#pragma once

#include "base/disjoint_sets.h"
#include "cpu/advection/band_advection.h"
#include "cpu/diffusion/helmholtz_rows.h"

#include <optional>

namespace whorl::cpu {

/// Restores the integral and the range of a scalar in each connected region of fluid, after a step
/// among moving bodies that keeps them only nearly. The defect goes first to the cells of the band,
/// in proportion to the room that each has within the values that it came from. What is left goes
/// to the whole region, away from its extremes. A uniform field therefore stays uniform.
///
/// Regions that join or part in the step count as one, and so do all that reach an open side. What
/// a region cannot hold of an extensive scalar, as when bodies close a pocket, goes to the others.
/// If none has room, the scalar leaves its range, unless it is uniform.
class MassFixer {
public:
    /// What the step does besides moving the scalar about.
    struct Balance {
        float retained = 1;
        /// The value that can enter through each side, by flow or by conduction.
        std::array<std::optional<float>, max_sides> incoming{};
        /// A region that changes its volume keeps its mean, and not its integral.
        bool intensive = false;
        /// The defect arises in the band. Otherwise the kernel has one of its own, everywhere.
        bool local = true;
        /// The fluid has a divergence source, so an extensive scalar may leave its range, and an
        /// intensive one has no integral to keep.
        bool swells = false;
        /// What the open regions lose, for one channel. If it is empty, the kernel's loss is used.
        std::optional<double> open_loss{};
        /// Their loss is not known, so they keep the integral that they come out with.
        bool leaves_open_regions = false;
    };

    /// Measures the fields before the step.
    void begin(std::span<const Field> fields, const FluidVolumes& volumes, const Team& team);

    /// After the kernel, writes the band's values into the fields and corrects them. Returns what
    /// the open regions have lost, other than by fading, summed over the cells and the channels.
    double finish(std::span<Field> fields, const FluidVolumes& before, const FluidVolumes& after,
                  std::span<const BandCell> band, const Balance& balance, const Team& team);

private:
    /// Regions before and after the step that share some fluid.
    struct Group {
        double old_volume = 0;
        double volume = 0;
        bool is_open = false;
        // The rest is for one channel.
        RunTotals old{};
        ValueBounds bounds = unbounded;
        double sum = 0;
        double wanted = 0;
        double defect = 0;
        double headroom = 0;
        float factor = 0;
        bool selected = false;
    };
    struct Measured {
        std::vector<RunTotals> regions;
        double all_cells = 0; ///< The plain sum, with the solids.
    };

    void group_regions(const FluidVolumes& before, const FluidVolumes& after,
                       std::span<const BandCell> band, const Balance& balance);
    void find_bounds(std::size_t channel, const Balance& balance);
    /// Returns the plain sum of all cells, from before it clamps them.
    double clamp_and_sum(Field& field, const FluidVolumes& volumes, const Team& team);
    void find_defects(double open_loss, const Balance& balance);
    void redistribute_in_band(Field& field, std::size_t channel, std::span<const BandCell> band);
    void redistribute_in_regions(Field& field, const FluidVolumes& volumes, const Team& team);
    void redistribute_among_regions(Field& field, const FluidVolumes& volumes, const Team& team);
    void scale_by_remainder(Field& field, const FluidVolumes& volumes, const Team& team);
    /// These two act on the groups that are `selected`. The second reduces their defects, and
    /// returns whether it has done so by enough to be worth another round.
    void measure_headroom(const Field& field, const FluidVolumes& volumes, const Team& team);
    bool fill_headroom(Field& field, const FluidVolumes& volumes, const Team& team);
    /// Calls `work(run, row)` for all runs, and keeps the results in `run_totals_`.
    template <class Work>
    void for_runs(const FluidVolumes& volumes, const Team& team, const Work& work);
    [[nodiscard]] Group& group_of(int new_region) {
        return groups_[roots_[old_count_ + new_region]];
    }

    std::array<Measured, 3> old_;
    std::vector<RunTotals> run_totals_;
    DisjointSets linked_;    ///< The old regions, then the new ones, and then the outside.
    std::vector<int> roots_; ///< For each of those, its index in `groups_`.
    std::vector<Group> groups_;
    int old_count_ = 0;
    ValueBounds solid_bounds_ = unbounded;
};

} // namespace whorl::cpu
