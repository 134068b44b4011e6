#pragma once

#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"
#include "grid/red_black_field.h"

namespace whorl {

/// The connected components of the fluid, found by union-find on runs of cells along the rows. A
/// region that reaches no outflow is sealed. Its pressure has only Neumann conditions, so it is
/// defined up to a constant, and exists only under the compatibility condition Σ b = 0.
class FluidRegions {
public:
    /// Starts with one region that fills the box. `boundary` is the pressure's.
    FluidRegions(const Grid& grid, const Boundary& boundary);

    void find(const CutCellGeometry& geometry);

    [[nodiscard]] bool has_fluid() const { return !regions_.empty(); }
    [[nodiscard]] bool is_sealed(glm::ivec3 cell) const;

    /// Makes the right-hand side zero in solids and, if `sealed_too`, subtracts its mean in each
    /// sealed region. Returns the largest |Σ b| that such a region had.
    double enforce_compatibility(RedBlackField& rhs, bool sealed_too);
    /// Makes the pressure zero in solids, and subtracts its mean in each sealed region.
    void remove_pressure_means(Field& pressure);
    /// Interpolates linearly along x, for the cells that a moving body will uncover.
    void interpolate_across_solids(Field& pressure) const;

    static constexpr int solid = -1;
    struct Run {
        int begin;
        int end;
        int region; ///< Or `solid`.
    };
    struct Region {
        int parent = 0;
        bool sealed = true;
        double cells = 0;
        double sum = 0;
    };
    [[nodiscard]] std::span<const Run> runs(Row row) const { return runs_.row(row); }
    [[nodiscard]] int region_at(glm::ivec3 cell) const;
    [[nodiscard]] int count() const { return static_cast<int>(regions_.size()); }
    [[nodiscard]] const Region& region(int index) const { return regions_[index]; }

private:
    void find_runs(const CutCellGeometry& geometry);
    void join_rows(const CutCellGeometry& geometry, int axis, Row row);
    void join(const Run& a, const Run& b);
    [[nodiscard]] int root_of(int region);
    /// `for_pieces(run, row, work)` calls `work` with the contiguous pieces of a run's values.
    template <class ForPieces>
    void remove_means(const ForPieces& for_pieces, bool sealed_too);

    Grid grid_;
    Boundary boundary_;
    ByRow<Run> runs_;
    std::vector<Region> regions_;
};

} // namespace whorl
