#include "cpu/backend/memory.h"

#include "cpu/fields/reductions.h"
#include "grid/allocation_meter.h"
#include "scene/methods.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

RemapBuffers remap_buffers(const Discretization& setup, const Grid& grid, int threads) {
    // In 3D the staggered velocity's spare buffers can hold the shifts, which saves memory.
    const bool borrows = grid.is_3d() && setup.staggered && grid == setup.flow;
    return {setup.flow, grid, borrows ? Velocity() : setup.make_face_velocity(grid), threads};
}

/// `setup` with about `rows` rows at most, and half as many layers. An odd count stays odd.
Discretization cropped(Discretization setup, int rows) {
    const int scale = setup.fine.rows / setup.flow.rows;
    setup.flow.rows = std::min(setup.flow.rows, rows + setup.flow.rows % 2);
    setup.flow.layers = std::min(setup.flow.layers, rows / 2 + setup.flow.layers % 2);
    setup.fine.rows = scale * setup.flow.rows, setup.fine.layers = scale * setup.flow.layers;
    for (ScalarSetup& scalar : setup.scalars)
        scalar.grid = scalar.spec().is_on_fine_grid() ? setup.fine : setup.flow;
    return setup;
}

} // namespace

Memory::Memory(const Discretization& discretization, int threads)
    : setup(discretization), state(setup), derived(setup), workers(threads, setup.fine),
      pressure(setup), velocity(setup, workers.team.size()) {
    if (setup.can_blow_up) rollback_copy = state;
    for (const ScalarSetup& scalar : setup.scalars) {
        scalars[scalar.index].emplace(setup, scalar);
        auto& remap = scalar.grid == setup.fine ? fine_remap : coarse_remap;
        if (is_conservative(setup.scalar_scheme) && !remap)
            remap = remap_buffers(setup, scalar.grid, workers.team.size());
    }
}

// The bytes are a linear function of those of one field, so two thin slices of the box give them.
std::size_t Memory::estimate_bytes(const Discretization& setup) {
    const auto measure = [&](int rows) {
        const AllocationMeter meter;
        const Memory slice(cropped(setup, rows), 1);
        return Vec2(Field::bytes(slice.setup.flow), meter.bytes());
    };
    const int rows = setup.flow.is_3d() ? 8 : 16;
    const Vec2 small = measure(rows);
    const Vec2 large = measure(2 * rows);
    const double slope = large.x > small.x ? (large.y - small.y) / (large.x - small.x) : 0;
    return static_cast<std::size_t>(
        large.y + slope * (static_cast<double>(Field::bytes(setup.flow)) - large.x));
}

void Memory::take_over(Memory& old) {
    if (setup.flow.axes() != old.setup.flow.axes()) {
        state.time = old.state.time; // No flow carries over to another number of axes.
    } else {
        state.resample(old.state);
        for (Scalar& scalar : state.scalars) {
            const Scalar* const before = old.state.find_scalar(scalar.index);
            if (!before || before->grid == scalar.grid || scalar.spec().is_intensive() ||
                !is_conservative(setup.scalar_scheme))
                continue;
            for (std::size_t k = 0; k < scalar.channels.size(); ++k)
                restore_mean(scalar.channels[k], mean_of(before->channels[k], old.workers),
                             workers);
        }
        // The residual can still be shown if the last equation fits.
        if (setup.flow == old.setup.flow &&
            setup.pressure_boundary == old.setup.pressure_boundary && !setup.has_solids &&
            !old.setup.has_solids && !state.is_solving()) {
            pressure.equation = old.pressure.equation;
            state.solve.assembled = old.state.solve.assembled;
        }
    }
    if (rollback_copy) *rollback_copy = state;
}

} // namespace whorl::cpu
