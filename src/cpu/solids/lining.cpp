#include "cpu/solids/lining.h"

namespace whorl::cpu {
namespace {

/// In cells, from the surface of a thin body.
constexpr float margin = 1.5F;

} // namespace

// Breadth first, from the surfaces inward.
void Lining::find(const Outline& outline, FunctionRef<bool(std::uint16_t)> moves_and_is_thin) {
    const auto neighbour = [&](glm::ivec2 cell, int side) {
        cell += toward_side[side];
        return glm::ivec2(outline.boundary().x.inside(cell.x, grid_.columns),
                          outline.boundary().y.inside(cell.y, grid_.rows));
    };
    const auto is_lined = [&](glm::ivec2 cell) {
        const auto corner = [&](int i, int j) { return outline.distance(cell.x + i, cell.y + j); };
        return outline.is_solid(cell.x, cell.y) ||
               (corner(0, 0) + corner(1, 0) + corner(0, 1) + corner(1, 1) < 4 * margin &&
                moves_and_is_thin(outline.body_at(cell, cell + 1)));
    };
    // Fluid takes nothing through a closed face.
    const auto reach = [&](glm::ivec2 cell, int side) {
        if (reached_(cell.x, cell.y) != 0 ||
            (outline.sides(cell.x, cell.y)[side] == 0 && !outline.is_solid(cell.x, cell.y)))
            return;
        reached_(cell.x, cell.y) = 1;
        copies_.push_back({cell, neighbour(cell, side), side});
    };
    copies_.clear();
    reached_.fill(0);
    for (int y = 0; y < grid_.rows; ++y) {
        for (int x = outline.near(y).begin; x < outline.near(y).end; ++x) {
            if (!is_lined({x, y})) continue;
            const auto is_wet = [&](int side) { return !is_lined(neighbour({x, y}, side)); };
            // Between two fluids, a copy from either would be handed to the other.
            if ((is_wet(0) && is_wet(1)) || (is_wet(2) && is_wet(3))) reached_(x, y) = 1;
            for (int side = 0; side < 4; ++side)
                if (is_wet(side)) reach({x, y}, side);
        }
    }
    for (std::size_t next = 0; next < copies_.size();) {
        const glm::ivec2 from = copies_[next++].cell;
        for (int side = 0; side < 4; ++side)
            if (const glm::ivec2 cell = neighbour(from, side); is_lined(cell))
                reach(cell, side ^ 1);
    }
}

void Lining::renew(std::span<Field> fields) const {
    if (copies_.empty()) return;
    for (Field& field : fields) {
        const int scale = field.rows() / grid_.rows;
        for (const auto& [cell, from, side] : copies_) {
            for (int k = 0; k < scale * scale; ++k) {
                glm::ivec2 within(k % scale, k / scale);
                const glm::ivec2 to = cell * scale + within;
                within[side / 2] = side % 2 == 0 ? scale - 1 : 0;
                const glm::ivec2 source = from * scale + within;
                field.row(to.y)[to.x] = field.row(source.y)[source.x];
            }
        }
        field.renew_ghosts();
    }
}

} // namespace whorl::cpu
