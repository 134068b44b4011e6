#include "method/poisson/projection.h"

#include "scene/dimensions.h"
#include "scene/engine.h"
#include "scene/methods.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl {
namespace {

Scene::Pressure effective_settings(const Scene& scene, bool has_fixed_cycles) {
    Scene::Pressure settings = scene.pressure;
    settings.incremental = is_incremental(scene);
    settings.solver = pressure_solver_of(scene);
    // Without the fluid's inertia a light body would accelerate far more than it does, and the
    // right-hand side is as much larger than the divergence that matters.
    double lightest = 1;
    for (const Obstacle& obstacle : scene.obstacles)
        lightest = std::min(lightest, obstacle.density.value_or(1));
    settings.tolerance *= 2 * lightest / (1 + lightest);
    if (has_fixed_cycles) settings.tolerance = 0, settings.max_iterations = fixed_cycles(scene);
    return settings;
}

/// The most that a free body pushes into a sealed region, in the units of the right-hand side.
double free_body_imbalance(const Simulation& sim) {
    if (!sim.derived.coupling) return 0;
    const auto motion_of = [&](std::size_t body) -> SurfaceClosure::FreeMotion {
        const Motion& motion = sim.state.bodies[body].motion;
        return {motion.velocity, motion.spin,
                sim.derived.coupling->rigid.mass_properties(body).area /
                    sim.setup.flow.integral(1)};
    };
    return Poisson::open_weight *
           sim.derived.solids->surface.closure.max_sealed_flux(sim.derived.regions, motion_of);
}

} // namespace

Projection::Projection(const Simulation& sim)
    : Projection(sim, has_substeps(sim.scene) && sim.state.progress.substep > 0
                          ? sim.state.progress.substep
                          : sim.scene.time.step) {
    impulsive_ = false;
}

Projection::Projection(const Simulation& sim, double dt)
    : sim_(sim), backend_(sim.backend.poisson()), solve_(sim.state.solve), dt_(dt),
      fixed_cycles_(backend_.is_half_precision() &&
                    sim.setup.pressure_solver == PressureSolver::multigrid),
      settings_(effective_settings(sim.scene, fixed_cycles_)), convergence_(solve_, settings_) {}

void Projection::run(bool may_defer) {
    const bool fusable = settings_.solver == PressureSolver::gauss_seidel ||
                         (settings_.solver == PressureSolver::jacobi && !settings_.incremental);
    const bool unconstrained = !sim_.setup.has_solids && !sim_.state.has_divergence_source;
    if (fusable && unconstrained && settings_.sweeps > 0 && !solve_.assembled) {
        const bool defers = may_defer && !settings_.warm_start && !has_substeps(sim_.scene);
        if (const auto rhs = backend_.fused_projection(problem(), settings_.sweeps, defers)) {
            solve_.rhs = *rhs;
            solve_.deferred = defers;
            if (!defers) finish_fused();
            return;
        }
    }
    if (!solve_.assembled) begin(true);
    iterate(std::numeric_limits<int>::max());
    correct();
}

void Projection::complete_deferred() {
    if (solve_.deferred) finish_fused();
}

void Projection::assemble() {
    if (!solve_.assembled) begin(false);
}

void Projection::iterate(int max_count) {
    assemble();
    if (solves_to_tolerance(settings_.solver)) {
        for (; max_count > 0 && !solve_.finished; --max_count) iterate_once();
    } else if (!solve_.finished) {
        const int count = convergence_.take_sweeps(max_count);
        solve_.residual = backend_.sweep(count, solve_.finished);
    }
    report();
}

void Projection::correct() {
    const PoissonProblem last_part = problem();
    mark_applied();
    backend_.correct(last_part);
    finish();
}

PoissonProblem Projection::problem() const {
    const double h = sim_.setup.flow.h;
    const auto pressure_per_x = static_cast<float>(h / dt_);
    const bool warm = (settings_.warm_start || settings_.incremental) && !solve_.applied;
    const bool has_source = sim_.state.has_divergence_source;
    return {pressure_per_x, warm ? 1 / pressure_per_x : 0,
            has_source ? static_cast<float>(Poisson::open_weight * h / sim_.scene.time.step) : 0,
            has_source || sim_.setup.has_far_field() ||
                (sim_.derived.solids && sim_.derived.solids->displacing),
            solve_.applied};
}

void Projection::begin(bool iterates_next) {
    if (sim_.derived.coupling)
        sim_.derived.coupling->assemble(sim_.state.bodies, sim_.scene, *sim_.derived.solids,
                                        impulsive_ ? 0 : dt_, sim_.state.last_step.force_scale,
                                        sim_.derived.liquid ? &sim_.derived.liquid->surface.wet
                                                            : nullptr);
    const PoissonProblem first_part = problem();
    const bool from_zero = first_part.guess_per_pressure == 0;
    const auto [norms, max_imbalance] = backend_.assemble(first_part, iterates_next);
    // The far field balances each sealed region only to within the rounding of its speeds.
    const double rounding =
        sim_.setup.has_far_field()
            ? 1e-2 * Poisson::open_weight * std::max(glm::length(stream_of(sim_.scene)), 1e-3)
            : 0;
    // The bodies press on sealed fluid if its net inflow was more than passes through two faces.
    sim_.state.last_step.squeezed =
        sim_.derived.solids && !sim_.state.has_divergence_source && !sim_.setup.has_liquid &&
        std::max(max_imbalance, free_body_imbalance(sim_)) >
            2 * Poisson::open_weight * sim_.derived.solids->max_speed + rounding;
    convergence_.note_assembly(norms);
    // The last pressure may be a worse guess than zero, as after an impulse.
    if (settings_.incremental && !from_zero && solve_.residual > 4 * solve_.rhs) {
        settings_.incremental = settings_.warm_start = false;
        return begin(iterates_next);
    }
    // An incremental pressure always gets an iteration. Its smooth error hardly shows in the
    // residual, and would pile up and then jump.
    if (convergence_.start(from_zero, settings_.incremental)) backend_.clear_guess();
    report();
}

void Projection::iterate_once() {
    if (solve_.needs_refinement) {
        solve_.applied_sum += backend_.solution_sum();
        backend_.refine(problem());
        solve_.applied = true;
        sim_.state.pressure_mean = 0;
        convergence_.note_refinement();
    }
    // Among solids or in a liquid the V-cycle is only a preconditioner, as its coarse grids miss a
    // few errors.
    const bool multigrid = settings_.solver == PressureSolver::multigrid;
    if (multigrid && !sim_.setup.has_irregular_domain())
        return convergence_.note_cycle(backend_.v_cycle());
    convergence_.note_conjugate_gradient_step(backend_.conjugate_gradient_step(), multigrid,
                                              [&] { return backend_.true_residual(); });
}

void Projection::finish_fused() {
    convergence_.note_assembly(backend_.complete_fused(problem(), solve_.deferred));
    solve_.deferred = false;
    solve_.iterations = settings_.sweeps;
    report();
    mark_applied();
    finish();
}

// With no Dirichlet edge, the pressure's constant is free, and is chosen to give it a zero mean.
void Projection::mark_applied() {
    solve_.applied = true;
    solve_.applied_sum += backend_.solution_sum();
    const bool has_free_constant =
        !sim_.setup.has_irregular_domain() && !sim_.setup.pressure_boundary.has_dirichlet_edge();
    const double mean = problem().pressure_per_x * solve_.applied_sum /
                        static_cast<double>(sim_.setup.flow.cells());
    sim_.state.pressure_mean = has_free_constant ? static_cast<float>(mean) : 0;
}

void Projection::finish() {
    // The next substep reads the pressure, and its bits must not depend on when the mean is
    // removed.
    if (has_substeps(sim_.scene)) sim_.state.pressure_without_mean();
    const bool converged = fixed_cycles_ || convergence_.has_converged();
    sim_.state.last_step.converged = converged;
    sim_.state.unconverged += converged ? 0 : 1;
}

void Projection::report() const {
    const bool measurable = solve_.rhs > 0 && std::isfinite(solve_.residual + solve_.rhs);
    sim_.state.last_step.residual = measurable ? std::sqrt(solve_.residual / solve_.rhs) : 0;
    sim_.state.last_step.iterations = solve_.iterations;
}

} // namespace whorl
