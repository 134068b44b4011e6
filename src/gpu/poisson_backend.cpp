// The GPU's operations on the pressure's Poisson equation.
#include "cpu/poisson/sweeps.h"
#include "gpu/gpu_backend.h"

#include <utility>

namespace whorl::gpu {

PoissonBackend::Assembly GpuBackend::assemble(const PoissonProblem& problem,
                                              bool /*iterates_next*/) {
    DeviceField& b = memory_.b;
    memory_.pass(Job::pose, b.lattice)
        .read("swell",
              problem.rhs_per_source != 0 ? *fields_.divergence_source : fields_.velocity[0])
        .set("per_swell", problem.rhs_per_source)
        .into(b.sheet);
    const double imbalance =
        problem.needs_compatibility ? memory_.regions->remove(b, memory_.spare[0]) : 0;
    passes_.combine(memory_.x, memory_.spare[0], 0, fields_.pressure.sheet,
                    problem.guess_per_pressure);
    memory_.x_is_zero = problem.guess_per_pressure == 0;

    double speed = 0;
    if (memory_.multigrid) {
        Pass flow = memory_.pass(Job::flow_totals, {setup_.flow});
        memory_.reader.later(flow, Patch::all_of(setup_.flow),
                             [&](const Reader::Totals& sums) { speed = sums.x; });
    }
    Norms norms = measure_norms();
    norms.speed = speed;
    begin_conjugate_gradients();
    return {norms, imbalance};
}

void GpuBackend::clear_guess() {
    if (!memory_.x_is_zero) passes_.combine(memory_.x, memory_.spare[0], 0, memory_.b.sheet, 0);
    memory_.solution_sum = 0;
}

double GpuBackend::sweep(int count, bool ends_solve) {
    if (setup_.pressure_solver == PressureSolver::jacobi)
        relax(passes_, memory_.equation(), {count, false, true, cpu::jacobi_damping});
    else
        relax(passes_, memory_.equation(),
              {.count = count,
               .exact = setup_.has_solids || setup_.pressure_boundary.has_dirichlet_edge(),
               .even_out = ends_solve});
    return true_residual();
}

Norms GpuBackend::v_cycle() {
    memory_.multigrid->cycle(memory_.equation(), std::exchange(memory_.x_is_zero, false));
    return measure_norms();
}

double GpuBackend::conjugate_gradient_step() {
    memory_.descent->iterate(passes_, memory_.reader, *memory_.multigrid, memory_.equation());
    return memory_.descent->residual_squares(passes_, memory_.reader);
}

// The pressure's mean is subtracted in the same pass, where it costs nothing.
void GpuBackend::correct(const PoissonProblem& problem) {
    apply_solution(problem, std::exchange(state_.pressure_mean, 0));
    if (!memory_.solids) return;
    memory_.regions->remove(fields_.pressure, memory_.spare[0]);
    memory_.reader.fetch(fields_.pressure, memory_.solids->cut_cells, {&state_.pressure, 1});
}

void GpuBackend::restart(const PoissonProblem& problem) {
    write_residual(memory_.spare[0]);
    std::swap(memory_.b.sheet, memory_.spare[0]);
    apply_solution(problem, 0);
    // What is left is mostly rounding error, whose sum over a sealed region no pressure can remove.
    if (memory_.solids || problem.rhs_per_source != 0)
        memory_.regions->remove(memory_.b, memory_.spare[0]);
    passes_.combine(memory_.x, memory_.spare[0], 0, memory_.b.sheet, 0);
    memory_.x_is_zero = true;
    begin_conjugate_gradients();
}

Norms GpuBackend::measure_norms() {
    Pass pass = memory_.equation().pass(passes_, Job::equation_totals, memory_.x.lattice);
    const Reader::Totals sums = memory_.reader.now(pass);
    memory_.solution_sum = sums.y;
    return {.residual = sums.x, .sum = sums.y, .size = sums.z, .rhs = sums.w};
}

void GpuBackend::write_residual(gl::RenderTarget& to) {
    memory_.equation().pass(passes_, Job::residual, memory_.x.lattice).set("gain", 1.0).into(to);
}

void GpuBackend::begin_conjugate_gradients() {
    if (!memory_.descent) return;
    write_residual(memory_.descent->residual.sheet);
    memory_.descent->curvature = 0;
}

void GpuBackend::apply_solution(const PoissonProblem& problem, float mean) {
    for (const int axis : {0, 1})
        memory_.component_pass(Job::correct, axis)
            .read("x", memory_.x)
            .over(fields_.velocity.at(axis), memory_.spare[0], Kept::outflow);
    passes_.combine(fields_.pressure, memory_.spare[0], problem.accumulates ? 1 : 0,
                    memory_.x.sheet, problem.pressure_per_x, 0 - mean);
}

} // namespace whorl::gpu
