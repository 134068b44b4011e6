#include "cpu/advection/upwind_stencils.h"

namespace whorl::cpu {
namespace {

/// The grid that the tables cover.
Grid kept_grid(Grid grid, bool has_solids) {
    if (!has_solids) grid.layers = std::min(grid.layers, 2 * UpwindStencils::width);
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
    const AxisBoundary& along = boundary[axis];
    const int count = grid.counts()[axis];
    for (int offset = -width / 2; offset < width / 2; ++offset) {
        const auto mark = [&](int index) {
            glm::ivec3 face = sample;
            face[axis] = index;
            samples[face] |= static_cast<Bits>(1U << bit_of(axis, offset));
            rows(0, row_of(face)) |= samples[face];
        };
        const int index = sample[axis] - offset;
        if (!along.periodic) {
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
        const AxisBoundary& along = boundary[side / 2];
        if (along.periodic) continue;
        const int first = side % 2 == 0 && !along.on_faces ? 1 : 0;
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            for (int depth = first; depth <= width / 2; ++depth)
                leave_out(face + depth * toward_side(side), side / 2);
        });
    }
}

UpwindStencils::UpwindStencils(const Velocity& velocity, bool has_solids)
    : dropped_layers_(velocity[0].grid().layers -
                      kept_grid(velocity[0].grid(), has_solids).layers) {
    const glm::ivec3 counts = stencil_counts(kept_grid(velocity[0].grid(), has_solids));
    for (const Field& component : velocity) {
        components_.push_back({kept_grid(velocity[0].grid(), has_solids), component.boundary(),
                               Table<Bits>(counts), Table<Bits>({1, counts.y, counts.z})});
        components_.back().fit_to_box();
    }
}

void UpwindStencils::fit_to(std::span<const CutSamples> cuts) {
    for (std::size_t k = 0; k < components_.size(); ++k) {
        Tables& tables = components_[k];
        tables.fit_to_box();
        for (const Row row : rows_of(tables.grid)) {
            const auto leave_out_all = [&](int x) {
                for (int axis = 0; axis < tables.grid.axes(); ++axis)
                    tables.leave_out(row.cell(x), axis);
            };
            for (const CutSample& sample : cuts[k].samples.row(row)) leave_out_all(sample.x);
            for (const SolidSample& pin : cuts[k].pins.row(row)) leave_out_all(pin.x);
        }
    }
}

UpwindSpace::UpwindSpace(const Velocity& velocity, bool has_solids, int threads)
    : stencils(velocity, has_solids) {
    if (velocity[0].grid().is_3d()) layers.emplace(layers_for(velocity[0].grid(), threads));
}

} // namespace whorl::cpu
