#pragma once

#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"

namespace whorl {

/// Constant extrapolation of the scalars into solids. A moving body uncovers cells, so each solid
/// cell copies the nearest fluid, and nothing passes through from the far side. That needs a few
/// cells of thickness, so beside a thin body the nearest fluid cells are overwritten too.
class SolidExtrapolation {
public:
    explicit SolidExtrapolation(const Grid& grid) : grid_(grid), visited_(grid.counts()) {}

    void clear() { copies_.clear(); }
    void find(const CutCellGeometry& geometry, FunctionRef<bool(std::uint16_t)> moves_and_is_thin);
    /// The fields are on the flow's grid or a finer one.
    void apply(std::span<Field> fields) const;

    struct Copy {
        glm::ivec3 cell;
        glm::ivec3 from; ///< A neighbour that is fluid, or is earlier in the list.
        int side;
    };
    [[nodiscard]] std::span<const Copy> copies() const { return copies_; }

private:
    Grid grid_;
    Table<std::uint8_t> visited_;
    std::vector<Copy> copies_;
};

} // namespace whorl
