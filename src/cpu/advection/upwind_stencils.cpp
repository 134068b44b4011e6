// Finds where the upwind fluxes need a shorter stencil.
#include "cpu/advection/upwind.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace whorl::cpu {
namespace {

/// Marks the union of a row as out of date. No sample has this bit.
constexpr UpwindStencils::Bits stale_union = 1U << 15;

Grid stored_grid(Grid grid, bool has_solids) {
    if (!has_solids) grid.layers = std::min(grid.layers, 2 * UpwindStencils::width);
    return grid;
}

} // namespace

// Omits the second difference at `sample`, which may lie outside the box, from all four faces that
// use it, or restores it. Along a periodic axis, the last face is the first again.
void UpwindStencils::ComponentTables::set_omitted(glm::ivec3 sample, int axis, bool omitted) {
    const AxisBoundary& along = boundary[axis];
    const int count = grid.counts()[axis];
    for (int offset = -width / 2; offset < width / 2; ++offset) {
        const auto mark = [&](int index) {
            const glm::ivec3 face = sample + (index - sample[axis]) * step_along(axis);
            const unsigned bit = 1U << bit_of(axis, offset);
            samples[face] = static_cast<Bits>(omitted ? samples[face] | bit : samples[face] & ~bit);
            rows(0, row_of(face)) = stale_union;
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
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const AxisBoundary& along = boundary[side / 2];
        if (along.periodic) continue;
        const int first = side % 2 == 0 && !along.on_faces ? 1 : 0;
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            for (int depth = first; depth <= width / 2; ++depth)
                set_omitted(face + depth * toward_side(side), side / 2, true);
        });
    }
    unite_changed_rows();
}

void UpwindStencils::ComponentTables::unite_changed_rows() {
    for (const Row row : Rows{{0, grid.rows + 1}, {0, grid.layers + 1}})
        if (const Bits* const first = &samples(0, row); rows(0, row) == stale_union)
            rows(0, row) =
                std::accumulate(first, first + grid.columns + 1, Bits{0}, std::bit_or<Bits>());
}

UpwindStencils::UpwindStencils(const Velocity& velocity, bool has_solids)
    : dropped_layers_(velocity[0].grid().layers -
                      stored_grid(velocity[0].grid(), has_solids).layers),
      wanted_(velocity[0].columns()) {
    const Grid grid = stored_grid(velocity[0].grid(), has_solids);
    const glm::ivec3 counts(round_up(grid.columns + 1, max_lanes), grid.rows + 1, grid.layers + 1);
    for (const Field& component : velocity) {
        components_.push_back({grid, component.boundary(), Table<Bits>(counts),
                               Table<Bits>({1, counts.y, counts.z})});
        components_.back().fit_to_box();
    }
}

// Only the samples that have entered or left the lists are marked. The edges of the box omit none
// of the listed samples, so a sample's own bit tells whether it was listed before.
void UpwindStencils::fit_to(std::span<const CutSamples> cuts, Patch changed) {
    constexpr Bits own_bit = 1U << bit_of(0, 0);
    for (std::size_t k = 0; k < components_.size(); ++k) {
        ComponentTables& tables = components_[k];
        const int begin = std::max(changed.low.x, tables.boundary.x.has_edge_samples() ? 1 : 0);
        for (const Row row : changed.rows()) {
            std::ranges::fill(wanted_, 0);
            for (const CutSample& sample : cuts[k].samples.row(row)) wanted_[sample.x] = own_bit;
            for (const SolidSample& sample : cuts[k].solid_samples.row(row))
                wanted_[sample.x] = own_bit;
            const Bits* const bits = &tables.samples(0, row);
            for (int x = begin; x < changed.high.x; ++x) {
                if ((bits[x] & own_bit) == wanted_[x]) continue;
                for (int axis = 0; axis < tables.grid.axes(); ++axis)
                    tables.set_omitted(row.cell(x), axis, wanted_[x] != 0);
            }
        }
        tables.unite_changed_rows();
    }
}

UpwindBuffers::UpwindBuffers(const Velocity& velocity, bool has_solids, int threads)
    : stencils(velocity, has_solids) {
    const Grid& grid = velocity[0].grid();
    if (grid.is_3d()) layers.emplace(Grid{grid.columns, 3 * threads * grid.rows});
}

} // namespace whorl::cpu
