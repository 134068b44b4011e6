#pragma once

#include "scene/advection_schemes.h"
#include "whorl/scene.h"

#include <algorithm>

/// Properties of the numerical method that a scene selects.
namespace whorl {

[[nodiscard]] inline bool uses_runge_kutta(const Scene& scene) {
    return is_flux_form(scene.advection.velocity);
}

/// Whether the step is cut into substeps under the CFL limit.
[[nodiscard]] inline bool has_substeps(const Scene& scene) {
    return uses_runge_kutta(scene) || scene.liquid.enabled;
}

/// Whether the momentum equation includes the last pressure gradient (incremental projection).
/// A liquid has the same effect by starting each solve from the last pressure.
[[nodiscard]] inline bool is_incremental(const Scene& scene) {
    return scene.liquid.enabled || (scene.pressure.incremental && uses_runge_kutta(scene));
}

/// The vorticity confinement that suits the scene's advection scheme, relative to semi-Lagrangian.
[[nodiscard]] inline double confinement_scale(const Scene& scene) {
    return scheme_of(scene.advection.velocity).numerical_diffusion;
}

/// Whether a solver iterates down to "pressure.tolerance". The others make "pressure.sweeps"
/// sweeps.
[[nodiscard]] constexpr bool solves_to_tolerance(PressureSolver solver) {
    return solver == PressureSolver::cg || solver == PressureSolver::multigrid;
}

[[nodiscard]] inline bool is_free(const Obstacle& obstacle) {
    return obstacle.density.has_value();
}

/// The parts of a body's motion that forces may change.
[[nodiscard]] inline Freedom freedom_of(const Obstacle& obstacle) {
    return is_free(obstacle) ? obstacle.free : Freedom{false, false, false};
}

[[nodiscard]] inline bool has_free_bodies(const Scene& scene) {
    return std::ranges::any_of(scene.obstacles, is_free);
}

/// The solver that runs. Sweeps cannot couple free bodies to the pressure, so with them it is
/// conjugate gradients with a multigrid preconditioner.
[[nodiscard]] inline PressureSolver pressure_solver_of(const Scene& scene) {
    const PressureSolver chosen = scene.pressure.solver;
    return solves_to_tolerance(chosen) || !has_free_bodies(scene) ? chosen
                                                                  : PressureSolver::multigrid;
}

} // namespace whorl
