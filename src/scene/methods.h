#pragma once

#include "scene/advection_schemes.h"
#include "whorl/scene.h"

/// Properties of the numerical method that a scene selects.
namespace whorl {

/// Whether the scene uses the Runge-Kutta step, which takes substeps under the CFL limit.
[[nodiscard]] inline bool has_substeps(const Scene& scene) {
    return is_flux_form(scene.advection.velocity);
}

/// Whether the momentum equation includes the last pressure gradient (incremental projection).
[[nodiscard]] inline bool is_incremental(const Scene& scene) {
    return scene.pressure.incremental && has_substeps(scene);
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

} // namespace whorl
