#include "cpu/backend/buffers.h"

#include "scene/methods.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

Poisson pressure_operator(const Discretization& setup) {
    if (!setup.has_solids) return {setup.flow, setup.pressure_boundary};
    return {setup.flow, setup.pressure_boundary,
            [](int, glm::ivec3) { return Poisson::open_weight; }};
}

} // namespace

PressureBuffers::PressureBuffers(const Discretization& setup) : equation(pressure_operator(setup)) {
    const PressureSolver solver = setup.pressure_solver;
    if (solver == PressureSolver::jacobi || solver == PressureSolver::gauss_seidel_rows)
        next_iterate.emplace(setup.flow);
    if (solver == PressureSolver::cg || (solver == PressureSolver::multigrid && setup.has_solids))
        conjugate_gradients.emplace(equation.poisson);
    if (solver == PressureSolver::multigrid) multigrid.emplace(equation.poisson);
}

VelocityBuffers::VelocityBuffers(const Discretization& setup, int threads)
    : spare(setup.make_velocity()), spare_cells(setup.flow, setup.pressure_boundary) {
    const bool has_stages = is_flux_form(setup.velocity_scheme);
    if (has_stages || scheme_of(setup.velocity_scheme).needs_predictor ||
        setup.viscosity == DiffusionSolver::stages)
        second_spare = setup.make_velocity();
    if (setup.has_solids ||
        (!setup.staggered && (setup.has_open_side() || is_conservative(setup.scalar_scheme))))
        face_flux = setup.make_face_velocity(setup.flow);
    if (setup.viscosity == DiffusionSolver::multigrid)
        for (const Field& component : spare)
            viscosity.emplace_back(setup.flow, component.boundary(), setup.has_solids);
    if (has_stages) acceleration = setup.make_velocity(), outflow_excess.emplace(spare);
    if (setup.velocity_scheme == Advection::upwind5)
        upwind.emplace(spare, setup.has_solids, threads);
}

ScalarBuffers::ScalarBuffers(const Discretization& setup, const ScalarSetup& scalar) {
    const std::size_t copies = scheme_of(setup.scalar_scheme).needs_predictor ? 2 : 1;
    spare = make_fields(std::max<std::size_t>(copies * scalar.spec().channels.size(), 2),
                        scalar.grid, scalar.boundary);
    if (scalar.diffusion == DiffusionSolver::gauss_seidel) sweeps.emplace(scalar.grid);
    if (scalar.diffusion == DiffusionSolver::multigrid)
        multigrid.emplace(scalar.grid, scalar.boundary, setup.has_solids);
}

} // namespace whorl::cpu
