#include "cpu/backend/memory.h"

#include "cpu/fields/reductions.h"
#include "grid/allocation_meter.h"
#include "scene/methods.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Poisson pressure_operator(const Discretization& setup) {
    if (!setup.has_irregular_domain()) return {setup.flow, setup.pressure_boundary};
    Poisson poisson(
        setup.flow, setup.pressure_boundary, [](int, glm::ivec3) { return Poisson::open_weight; },
        setup.has_liquid ? Poisson::negligible_shift : 0);
    if (setup.has_liquid) poisson.mark_free_surface();
    return poisson;
}

/// Whether conservative advection on `grid` turns the face flux into its Courant numbers in place.
bool remap_borrows_face_flux(const Discretization& setup, const Grid& grid) {
    return is_conservative(setup.scalar_scheme) && grid == setup.flow &&
           (grid.is_3d() || setup.has_solids);
}

RemapBuffers remap_buffers(const Discretization& setup, const Grid& grid, int threads) {
    const bool borrows = remap_borrows_face_flux(setup, grid);
    return {setup.flow, grid, borrows ? Velocity() : setup.make_face_velocity(grid), threads};
}

/// A face velocity with the grid and the boundaries of `like`, which has to borrow its samples.
Velocity faces_without_samples(const Velocity& like) {
    Velocity faces;
    for (int axis = 0; axis < std::ssize(like); ++axis) {
        Boundary boundary = like[axis].boundary();
        boundary[axis].on_faces = true;
        faces.push_back(Field::without_samples(like[axis].grid(), boundary));
    }
    return faces;
}

/// Crops `setup` to about `rows` rows, and half as many layers. An odd count stays odd.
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

bool scalars_need_face_flux(const Discretization& setup) {
    return is_conservative(setup.scalar_scheme) || setup.has_open_side();
}

PressureBuffers::PressureBuffers(const Discretization& setup) : equation(pressure_operator(setup)) {
    const PressureSolver solver = setup.pressure_solver;
    if (solver == PressureSolver::jacobi || solver == PressureSolver::gauss_seidel_rows)
        next_iterate.emplace(setup.flow);
    if (solver == PressureSolver::cg ||
        (solver == PressureSolver::multigrid && setup.has_irregular_domain()))
        conjugate_gradients.emplace(equation.poisson);
    if (solver == PressureSolver::multigrid) multigrid.emplace(equation.poisson);
}

VelocityBuffers::VelocityBuffers(const Discretization& setup, int threads)
    : spare(setup.make_velocity()), spare_cells(setup.flow, setup.pressure_boundary) {
    const bool has_stages = is_flux_form(setup.velocity_scheme);
    const bool needs_two = has_stages || scheme_of(setup.velocity_scheme).needs_predictor;
    for (const Field& component : spare)
        second_spare.push_back(needs_two
                                   ? Field(setup.flow, component.boundary())
                                   : Field::without_samples(setup.flow, component.boundary()));
    const bool has_face_flux = setup.has_solids || remap_borrows_face_flux(setup, setup.flow) ||
                               (!setup.staggered && scalars_need_face_flux(setup));
    // While the scalars are advected, they have borrowed `spare` themselves.
    const bool has_lender = needs_two || !scalars_need_face_flux(setup);
    if (has_face_flux)
        face_flux =
            has_lender ? faces_without_samples(spare) : setup.make_face_velocity(setup.flow);
    if (setup.viscosity == DiffusionSolver::multigrid)
        for (const Field& component : spare)
            viscosity.emplace_back(setup.flow, component.boundary(), setup.has_solids);
    if (has_stages) acceleration = setup.make_velocity(), outflow_excess.emplace(spare);
    if (setup.velocity_scheme == Advection::upwind5)
        upwind.emplace(spare, setup.has_solids, threads);
}

ScalarBuffers::ScalarBuffers(const Discretization& setup, const ScalarSetup& scalar) {
    const std::size_t copies = scheme_of(setup.scalar_scheme).needs_predictor ? 2 : 1;
    const std::size_t count = std::max<std::size_t>(copies * scalar.spec().channels.size(), 2);
    const std::size_t borrowed = scalar.grid == setup.flow ? setup.flow.axes() : 0;
    for (std::size_t k = 0; k < count; ++k)
        spare.push_back(k < borrowed ? Field::without_samples(scalar.grid, scalar.boundary)
                                     : Field(scalar.grid, scalar.boundary));
    if (scalar.diffusion == DiffusionSolver::gauss_seidel) sweeps.emplace(scalar.grid);
    if (scalar.diffusion == DiffusionSolver::multigrid)
        multigrid.emplace(scalar.grid, scalar.boundary, setup.has_solids);
}

Memory::Memory(const Discretization& discretization, int threads)
    : setup(discretization), state(setup), derived(setup), workers(threads, setup.fine),
      pressure(setup), velocity(setup, workers.team.size()) {
    if (setup.can_blow_up) rollback_copy = state;
    scalars.reserve(setup.scalars.size());
    for (const ScalarSetup& scalar : setup.scalars) {
        scalars.emplace_back(setup, scalar);
        auto& remap = scalar.grid == setup.fine ? fine_remap : coarse_remap;
        if (is_conservative(setup.scalar_scheme) && !remap)
            remap = remap_buffers(setup, scalar.grid, workers.team.size());
    }
}

// The bytes are a linear function of those of one field, so two thin slices of the box give them.
std::uint64_t Memory::estimate_bytes(const Discretization& setup) {
    const auto measure = [&](int rows) {
        const AllocationMeter meter;
        const Memory slice(cropped(setup, rows), 1);
        return Vec2(Field::bytes(slice.setup.flow), meter.bytes() + sizeof(Memory));
    };
    const int rows = setup.flow.is_3d() ? 8 : 16;
    const Vec2 small = measure(rows);
    const Vec2 large = measure(2 * rows);
    const double slope = large.x > small.x ? (large.y - small.y) / (large.x - small.x) : 0;
    return static_cast<std::uint64_t>(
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
            setup.pressure_boundary == old.setup.pressure_boundary &&
            !setup.has_irregular_domain() && !old.setup.has_irregular_domain() &&
            !state.is_solving()) {
            pressure.equation = old.pressure.equation;
            state.solve.assembled = old.state.solve.assembled;
        }
    }
    if (rollback_copy) *rollback_copy = state;
}

} // namespace whorl::cpu
