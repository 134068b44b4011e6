#include "cpu/solids/lining.h"

namespace whorl::cpu {

// Breadth first, from the surfaces inward.
void Lining::find(const Outline& outline) {
    const auto neighbour = [&](glm::ivec2 cell, int side) {
        cell += toward_side[side];
        return glm::ivec2(outline.boundary().x.inside(cell.x, grid_.columns),
                          outline.boundary().y.inside(cell.y, grid_.rows));
    };
    const auto is_solid = [&](glm::ivec2 cell) { return outline.is_solid(cell.x, cell.y); };
    const auto reach = [&](glm::ivec2 cell, glm::ivec2 from, int side) {
        if (reached_(cell.x, cell.y) != 0) return;
        reached_(cell.x, cell.y) = 1;
        copies_.push_back({cell, from, side});
    };
    copies_.clear();
    reached_.fill(0);
    for (int y = 0; y < grid_.rows; ++y)
        for (int x = outline.near(y).begin; x < outline.near(y).end; ++x)
            for (int side = 0; side < 4 && is_solid({x, y}); ++side)
                if (const glm::ivec2 from = neighbour({x, y}, side); !is_solid(from))
                    reach({x, y}, from, side);
    for (std::size_t next = 0; next < copies_.size();) {
        const glm::ivec2 from = copies_[next++].cell;
        for (int side = 0; side < 4; ++side)
            if (const glm::ivec2 cell = neighbour(from, side); is_solid(cell))
                reach(cell, from, side ^ 1);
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
