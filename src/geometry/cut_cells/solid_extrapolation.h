#pragma once

#include "geometry/cut_cells/cut_cell_geometry.h"
#include "grid/field.h"

namespace whorl {

/// A moving body covers and uncovers cells, so what they hold comes out again. Each solid cell is
/// therefore given what the nearest fluid holds, and nothing is handed through from the far side.
/// That takes a few cells, so beside a thin body the nearest cells of the fluid are lined too.
class SolidExtrapolation {
public:
    explicit SolidExtrapolation(const Grid& grid) : grid_(grid), reached_(grid.counts()) {}

    void clear() { copies_.clear(); }
    void find(const CutCellGeometry& geometry, FunctionRef<bool(std::uint16_t)> moves_and_is_thin);
    /// The fields are on the flow's grid or a finer one.
    void renew(std::span<Field> fields) const;

    struct Copy {
        glm::ivec3 cell;
        glm::ivec3 from; ///< A neighbour that is fluid, or comes earlier.
        int side;
    };
    [[nodiscard]] std::span<const Copy> copies() const { return copies_; }

private:
    Grid grid_;
    Table<std::uint8_t> reached_;
    std::vector<Copy> copies_;
};

} // namespace whorl
