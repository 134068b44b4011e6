#include "cpu/advection/advect.h"

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// Calls `work(side, cell, fraction)` for the cells that the flow through an open side passes over
/// in a step: the inflow if `sign` is 1, and the outflow if it is −1.
template <class Work>
void for_swept_cells(const Grid& grid, const Transport& transport, int sign, const Work& work) {
    const glm::ivec3 count = grid.counts();
    const int scale = grid.rows / transport.velocity[0].rows();
    for (int side = 0; side < max_sides; ++side) {
        if (!transport.incoming[side]) continue;
        const int axis = side / 2;
        const int end = side % 2;
        for_faces_on(side, grid, [&](glm::ivec3 at) {
            const float speed = transport.velocity[axis][at / scale];
            const double depth = (end == 0 ? sign : -sign) * transport.dt / grid.h * speed;
            for (int k = 0; k < count[axis] && k < depth; ++k) {
                at[axis] = end == 0 ? k : count[axis] - 1 - k;
                work(side, at, static_cast<float>(std::min(depth - k, 1.0)));
            }
        });
    }
}

} // namespace

double outflow_of(std::span<const Field> fields, const Transport& transport) {
    double sum = 0;
    for_swept_cells(fields[0].grid(), transport, -1, [&](int, glm::ivec3 cell, float fraction) {
        for (const Field& field : fields) sum += fraction * field[cell];
    });
    return sum;
}

double inflow_of(std::span<const Field> fields, const Transport& transport) {
    double sum = 0;
    for_swept_cells(fields[0].grid(), transport, 1, [&](int side, glm::ivec3, double fraction) {
        sum += fraction * *transport.incoming[side];
    });
    return sum * static_cast<double>(fields.size());
}

void apply_inflow(std::span<Field> fields, const Transport& transport) {
    for_swept_cells(fields[0].grid(), transport, 1, [&](int side, glm::ivec3 cell, float fraction) {
        for (Field& field : fields)
            field[cell] = std::lerp(field[cell], *transport.incoming[side], fraction);
    });
    for (Field& field : fields) field.fill_ghosts();
}

} // namespace whorl::cpu
