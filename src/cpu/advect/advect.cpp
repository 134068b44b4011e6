#include "cpu/advect/advect.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

/// Calls `work(side, x, y, share)` for the cells that the flow through an open side passes over in
/// a step: inward if `sense` is 1, and outward if it is −1.
template <class Work>
void sweep_open_sides(const Grid& grid, const Transport& transport, int sense, const Work& work) {
    const glm::ivec2 count(grid.columns, grid.rows);
    const int scale = grid.rows / transport.velocity[0].rows();
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const int end = side % 2;
        for (int i = 0; i < count[1 - axis] && transport.incoming[side]; ++i) {
            glm::ivec2 at(i, i);
            at[axis] = end * count[axis];
            const float speed = transport.velocity[axis].row(at.y / scale)[at.x / scale];
            const double depth = (end == 0 ? sense : -sense) * transport.dt / grid.h * speed;
            for (int k = 0; k < count[axis] && k < depth; ++k) {
                at[axis] = end == 0 ? k : count[axis] - 1 - k;
                work(side, at.x, at.y, static_cast<float>(std::min(depth - k, 1.0)));
            }
        }
    }
}

} // namespace

void advect(std::span<Field> fields, std::span<Field> spare, std::span<Field> predicted,
            Advection scheme, const Transport& transport, Scratch& scratch) {
    if (scheme == Advection::maccormack)
        advect_maccormack(spare, fields, predicted, transport, scratch);
    else if (scheme == Advection::forward)
        advect_forward(spare, fields, transport, scratch);
    else
        advect_semi_lagrangian(spare, fields, transport, scratch);
    std::swap_ranges(fields.begin(), fields.end(), spare.begin());
}

double outflow_of(std::span<const Field> fields, const Transport& transport) {
    double sum = 0;
    sweep_open_sides(fields[0].grid(), transport, -1, [&](int, int x, int y, float share) {
        for (const Field& field : fields) sum += share * field.row(y)[x];
    });
    return sum;
}

void let_in(std::span<Field> fields, const Transport& transport) {
    sweep_open_sides(fields[0].grid(), transport, 1, [&](int side, int x, int y, float share) {
        for (Field& field : fields)
            field.row(y)[x] = std::lerp(field.row(y)[x], *transport.incoming[side], share);
    });
    for (Field& field : fields) field.renew_ghosts();
}

} // namespace whorl::cpu
