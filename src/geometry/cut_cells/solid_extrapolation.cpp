#include "geometry/cut_cells/solid_extrapolation.h"

namespace whorl {
namespace {

/// The fluid within this many cells of a thin body is overwritten.
constexpr float thin_body_margin = 1.5F;

} // namespace

// A breadth-first search from the surfaces inward.
void SolidExtrapolation::find(const CutCellGeometry& geometry,
                              FunctionRef<bool(std::uint16_t)> moves_and_is_thin) {
    const int sides = 2 * grid_.axes();
    const auto is_target = [&](glm::ivec3 cell) {
        if (geometry.is_solid(cell)) return true;
        const glm::ivec3 last = cell + cell_diagonal(grid_);
        float sum = 0;
        for_cells(cell, last, [&](glm::ivec3 corner) { sum += geometry.signed_distance(corner); });
        return sum < (grid_.is_3d() ? 8 : 4) * thin_body_margin &&
               moves_and_is_thin(geometry.body_at(cell, last));
    };
    // A fluid cell copies nothing through a closed face.
    const auto visit = [&](glm::ivec3 cell, int side) {
        if (visited_[cell] != 0 ||
            (geometry.side_aperture(cell, side) == 0 && !geometry.is_solid(cell)))
            return;
        visited_[cell] = 1;
        copies_.push_back({cell, geometry.neighbour(cell, side), side});
    };
    copies_.clear();
    visited_.fill(0);
    for (const Row row : rows_of(grid_)) {
        for (int x = geometry.narrow_band(row).begin; x < geometry.narrow_band(row).end; ++x) {
            const glm::ivec3 cell = row.cell(x);
            if (!is_target(cell)) continue;
            std::array<bool, max_sides> fluid{};
            for (int side = 0; side < sides; ++side)
                fluid[side] = !is_target(geometry.neighbour(cell, side));
            // With fluid on opposite sides, a copy from either would leak to the other.
            if ((fluid[0] && fluid[1]) || (fluid[2] && fluid[3]) || (fluid[4] && fluid[5]))
                visited_[cell] = 1;
            for (int side = 0; side < sides; ++side)
                if (fluid[side]) visit(cell, side);
        }
    }
    for (std::size_t next = 0; next < copies_.size();) {
        const glm::ivec3 from = copies_[next++].cell;
        for (int side = 0; side < sides; ++side)
            if (const glm::ivec3 cell = geometry.neighbour(from, side);
                visited_[cell] == 0 && is_target(cell))
                visit(cell, side ^ 1);
    }
}

void SolidExtrapolation::apply(std::span<Field> fields) const {
    if (copies_.empty()) return;
    for (Field& field : fields) {
        const int scale = field.rows() / grid_.rows;
        for (const Copy& copy : copies_) {
            for_cells(glm::ivec3(0), cell_diagonal(grid_) * (scale - 1), [&](glm::ivec3 within) {
                const glm::ivec3 to = copy.cell * scale + within;
                within[copy.side / 2] = copy.side % 2 == 0 ? scale - 1 : 0;
                field[to] = field[copy.from * scale + within];
            });
        }
        field.fill_ghosts();
    }
}

} // namespace whorl
