// The GPU's operations on the pressure's Poisson equation.
#include "cpu/poisson/sweeps.h"
#include "gpu/backend/gpu_backend.h"

#include <utility>

namespace whorl::gpu {

PoissonBackend::Assembly GpuBackend::assemble(const PoissonProblem& problem,
                                              bool /*iterates_next*/) {
    DeviceField& b = memory_.b;
    memory_.pass("pressure_rhs", b.spec)
        .read("divergence_source",
              problem.rhs_per_source != 0 ? *fields_.divergence_source : fields_.velocity[0])
        .set("rhs_per_source", problem.rhs_per_source)
        .write(b.target);
    const double imbalance =
        problem.needs_compatibility ? memory_.regions->remove(b, memory_.spare[0]) : 0;
    passes_.combine(memory_.x, memory_.spare[0], 0, fields_.pressure.target,
                    problem.guess_per_pressure);
    memory_.x_is_zero = problem.guess_per_pressure == 0;

    double speed = 0;
    if (memory_.multigrid)
        readback_.reduce_async(memory_.pass("reduce_flow", {setup_.flow}),
                               Patch::all_of(setup_.flow),
                               [&](const Totals& sums) { speed = sums.x; });
    Norms norms = measure_norms();
    norms.speed_squares = speed;
    begin_conjugate_gradients();
    return {norms, imbalance};
}

void GpuBackend::clear_guess() {
    if (!memory_.x_is_zero) passes_.clear(memory_.x, memory_.spare[0]);
    memory_.solution_sum = 0;
}

double GpuBackend::sweep(int count, bool ends_solve) {
    if (setup_.pressure_solver == PressureSolver::jacobi)
        relax(passes_, memory_.pressure_system(), {count, false, true, cpu::jacobi_damping});
    else
        relax(passes_, memory_.pressure_system(),
              {.count = count,
               .uses_diagonal = setup_.has_solids || setup_.pressure_boundary.has_dirichlet_edge(),
               .halves_last = ends_solve});
    return true_residual();
}

Norms GpuBackend::v_cycle() {
    memory_.multigrid->v_cycle(memory_.pressure_system(), std::exchange(memory_.x_is_zero, false));
    return measure_norms();
}

double GpuBackend::conjugate_gradient_step() {
    memory_.cg->iterate(passes_, readback_, *memory_.multigrid, memory_.pressure_system());
    return memory_.cg->residual_squares(passes_, readback_);
}

// The pressure's mean is subtracted in the same pass, where it costs nothing.
void GpuBackend::correct(const PoissonProblem& problem) {
    apply_solution(problem, std::exchange(state_.pressure_mean, 0));
    if (!memory_.solids) return;
    memory_.regions->remove(fields_.pressure, memory_.spare[0]);
    readback_.download_cells(fields_.pressure, memory_.solids->cut_cells, {&state_.pressure, 1});
}

void GpuBackend::refine(const PoissonProblem& problem) {
    write_residual(memory_.spare[0]);
    std::swap(memory_.b.target, memory_.spare[0]);
    apply_solution(problem, 0);
    // What is left is mostly rounding error, whose sum over a sealed region no pressure can remove.
    if (memory_.solids || problem.rhs_per_source != 0)
        memory_.regions->remove(memory_.b, memory_.spare[0]);
    passes_.clear(memory_.x, memory_.spare[0]);
    memory_.x_is_zero = true;
    begin_conjugate_gradients();
}

Norms GpuBackend::measure_norms() {
    const Totals sums = readback_.reduce(memory_.pressure_system().pass(passes_, "reduce_norms"));
    memory_.solution_sum = sums.y;
    return {.residual = sums.x, .sum = sums.y, .x_squares = sums.z, .rhs = sums.w};
}

void GpuBackend::write_residual(gl::RenderTarget& to) {
    memory_.pressure_system().pass(passes_, "residual").set("factor", 1.0).write(to);
}

void GpuBackend::begin_conjugate_gradients() {
    if (!memory_.cg) return;
    write_residual(memory_.cg->residual.target);
    memory_.cg->curvature = 0;
}

void GpuBackend::apply_solution(const PoissonProblem& problem, float mean) {
    for (const int axis : {0, 1})
        memory_.component_pass("subtract_gradient", axis)
            .read("x", memory_.x)
            .update(fields_.velocity.at(axis), memory_.spare[0], ComputedGhosts::outflow_faces);
    passes_.combine(fields_.pressure, memory_.spare[0], problem.accumulates ? 1 : 0,
                    memory_.x.target, problem.pressure_per_x, 0 - mean);
}

} // namespace whorl::gpu
