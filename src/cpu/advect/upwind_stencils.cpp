#include "cpu/advect/upwind_stencils.h"

namespace whorl::cpu {
namespace {

/// The grid that the tables cover.
Grid kept_grid(const Layout& layout) {
    Grid grid = layout.flow;
    if (!layout.solids) grid.layers = std::min(grid.layers, 2 * UpwindStencils::width);
    return grid;
}

glm::ivec3 stencil_counts(const Grid& grid) {
    return {static_cast<int>(round_up(grid.columns + 1, max_lanes)), grid.rows + 1,
            grid.layers + 1};
}

Grid layers_for(const Grid& grid, int threads) {
    return {grid.columns, 3 * threads * grid.rows};
}

} // namespace

// `sample` may lie outside the box. Along a periodic axis, the last face is the first again.
void UpwindStencils::Tables::leave_out(glm::ivec3 sample, int axis) {
    const Axis& along = boundary[axis];
    const int count = grid.counts()[axis];
    for (int offset = -width / 2; offset < width / 2; ++offset) {
        const auto mark = [&](int index) {
            glm::ivec3 face = sample;
            face[axis] = index;
            samples[face] |= static_cast<Bits>(1U << bit_of(axis, offset));
            rows(0, row_of(face)) |= samples[face];
        };
        const int index = sample[axis] - offset;
        if (!along.wraps) {
            if (index >= 0 && index <= count) mark(index);
            continue;
        }
        mark(along.inside(index, count));
        if (along.inside(index, count) == 0) mark(count);
    }
}

// A sample that lies on an edge has no neighbour beyond it, so it counts as outside.
void UpwindStencils::Tables::fit_to_box() {
    samples.fill(0);
    rows.fill(0);
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const Axis& along = boundary[side / 2];
        if (along.wraps) continue;
        const int first = side % 2 == 0 && !along.on_faces ? 1 : 0;
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            for (int depth = first; depth <= width / 2; ++depth)
                leave_out(face + depth * toward_side(side), side / 2);
        });
    }
}

UpwindStencils::UpwindStencils(const Layout& layout, const Velocity& velocity)
    : dropped_layers_(layout.flow.layers - kept_grid(layout).layers) {
    const glm::ivec3 counts = stencil_counts(kept_grid(layout));
    for (const Field& component : velocity) {
        components_.push_back({kept_grid(layout), component.boundary(), Table<Bits>(counts),
                               Table<Bits>({1, counts.y, counts.z})});
        components_.back().fit_to_box();
    }
}

std::size_t UpwindStencils::bytes(const Layout& layout) {
    const glm::ivec3 counts = stencil_counts(kept_grid(layout));
    return sizeof(Bits) * layout.flow.axes() * (counts.x + 1) * counts.y * counts.z;
}

void UpwindStencils::fit_to(std::span<const Cuts> cuts) {
    for (std::size_t k = 0; k < components_.size(); ++k) {
        Tables& tables = components_[k];
        tables.fit_to_box();
        for (const Row row : rows_of(tables.grid)) {
            const auto leave_out_all = [&](int x) {
                for (int axis = 0; axis < tables.grid.axes(); ++axis)
                    tables.leave_out(row.cell(x), axis);
            };
            for (const CutSample& sample : cuts[k].samples.row(row)) leave_out_all(sample.x);
            for (const Pin& pin : cuts[k].pins.row(row)) leave_out_all(pin.x);
        }
    }
}

UpwindSpace::UpwindSpace(const Layout& layout, const Velocity& velocity, int threads)
    : stencils(layout, velocity) {
    if (layout.flow.is_3d()) layers.emplace(layers_for(layout.flow, threads));
}

std::size_t UpwindSpace::bytes(const Layout& layout, int threads) {
    return UpwindStencils::bytes(layout) +
           (layout.flow.is_3d() ? Field::bytes(layers_for(layout.flow, threads)) : 0);
}

} // namespace whorl::cpu
