// Finds where the upwind fluxes need a shorter stencil.
#include "cpu/advection/upwind.h"

namespace whorl::cpu {
namespace {

Grid stored_grid(Grid grid, bool has_solids) {
    if (!has_solids) grid.layers = std::min(grid.layers, 2 * UpwindStencils::width);
    return grid;
}

} // namespace

// Omits the second difference at `sample`, which may lie outside the box, from all four faces that
// use it. Along a periodic axis, the last face is the first again.
void UpwindStencils::ComponentTables::omit(glm::ivec3 sample, int axis) {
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
        mark(along.wrap_or_clamp(index, count));
        if (along.wrap_or_clamp(index, count) == 0) mark(count);
    }
}

// A sample that lies on an edge has no neighbour beyond it, so it counts as outside.
void UpwindStencils::ComponentTables::fit_to_box() {
    samples.fill(0);
    rows.fill(0);
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const AxisBoundary& along = boundary[side / 2];
        if (along.periodic) continue;
        const int first = side % 2 == 0 && !along.on_faces ? 1 : 0;
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            for (int depth = first; depth <= width / 2; ++depth)
                omit(face + depth * toward_side(side), side / 2);
        });
    }
}

UpwindStencils::UpwindStencils(const Velocity& velocity, bool has_solids)
    : dropped_layers_(velocity[0].grid().layers -
                      stored_grid(velocity[0].grid(), has_solids).layers) {
    const Grid grid = stored_grid(velocity[0].grid(), has_solids);
    const glm::ivec3 counts(round_up(grid.columns + 1, max_lanes), grid.rows + 1, grid.layers + 1);
    for (const Field& component : velocity) {
        components_.push_back({grid, component.boundary(), Table<Bits>(counts),
                               Table<Bits>({1, counts.y, counts.z})});
        components_.back().fit_to_box();
    }
}

void UpwindStencils::fit_to(std::span<const CutSamples> cuts) {
    for (std::size_t k = 0; k < components_.size(); ++k) {
        ComponentTables& tables = components_[k];
        tables.fit_to_box();
        for (const Row row : rows_of(tables.grid)) {
            const auto omit_all = [&](int x) {
                for (int axis = 0; axis < tables.grid.axes(); ++axis)
                    tables.omit(row.cell(x), axis);
            };
            for (const CutSample& sample : cuts[k].samples.row(row)) omit_all(sample.x);
            for (const SolidSample& sample : cuts[k].solid_samples.row(row)) omit_all(sample.x);
        }
    }
}

UpwindBuffers::UpwindBuffers(const Velocity& velocity, bool has_solids, int threads)
    : stencils(velocity, has_solids) {
    const Grid& grid = velocity[0].grid();
    if (grid.is_3d()) layers.emplace(Grid{grid.columns, 3 * threads * grid.rows});
}

} // namespace whorl::cpu
