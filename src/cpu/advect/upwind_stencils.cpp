#include "cpu/advect/upwind_stencils.h"

namespace whorl::cpu {
namespace {

using StencilTable = Table<UpwindStencils::Bits>;

glm::ivec3 padded_counts(const Grid& grid) {
    return {static_cast<int>(round_up(grid.columns, max_lanes)), grid.rows, grid.depth()};
}

/// Tells the samples around `sample`, which may lie outside the box, to leave out its second
/// difference along `axis`.
void leave_out(StencilTable& table, const Field& component, glm::ivec3 sample, int axis) {
    const Axis& along = component.boundary()[axis];
    const int count = component.grid().counts()[axis];
    for (int offset = -UpwindStencils::reach; offset <= UpwindStencils::reach; ++offset) {
        glm::ivec3 reader = sample - offset * step_along(axis);
        if (along.wraps) reader[axis] = along.inside(reader[axis], count);
        if (reader[axis] >= 0 && reader[axis] < count)
            table[reader] |=
                static_cast<UpwindStencils::Bits>(1U << UpwindStencils::bit_of(axis, offset));
    }
}

/// A sample that lies on an edge has no neighbour beyond it, so it counts as outside.
void fit_to_box(StencilTable& table, const Field& component) {
    table.fill(0);
    for (int side = 0; side < 2 * component.grid().axes(); ++side) {
        const int axis = side / 2;
        const Axis& along = component.boundary()[axis];
        if (along.wraps) continue;
        const glm::ivec3 outward = toward_side(side);
        const int first = side % 2 == 0 && !along.on_faces ? 1 : 0;
        for_faces_on(side, component.grid(), [&](glm::ivec3 face) {
            for (int depth = first; depth < first + UpwindStencils::reach + 1; ++depth)
                leave_out(table, component, face + depth * outward, axis);
        });
    }
}

} // namespace

UpwindStencils::UpwindStencils(const Velocity& velocity) {
    for (const Field& component : velocity)
        fit_to_box(bits_.emplace_back(padded_counts(component.grid())), component);
}

std::size_t UpwindStencils::bytes(const Grid& grid) {
    return sizeof(Bits) * grid.axes() * padded_counts(grid).x * row_count(grid);
}

void UpwindStencils::fit_to(const Velocity& velocity, std::span<const Cuts> cuts) {
    for (std::size_t k = 0; k < velocity.size(); ++k) {
        const Field& component = velocity[k];
        fit_to_box(bits_[k], component);
        for (const Row row : rows_of(component.grid())) {
            const auto leave_out_all = [&](int x) {
                for (int axis = 0; axis < component.grid().axes(); ++axis)
                    leave_out(bits_[k], component, row.cell(x), axis);
            };
            for (const CutSample& sample : cuts[k].samples.row(row)) leave_out_all(sample.x);
            for (const Pin& pin : cuts[k].pins.row(row)) leave_out_all(pin.x);
        }
    }
}

} // namespace whorl::cpu
