#pragma once

#include "whorl/scene.h"

/// What follows from the methods that a scene picks.
namespace whorl {

/// These schemes are integrated by Runge-Kutta stages, in substeps under a CFL limit.
[[nodiscard]] constexpr bool is_flux_form(Advection scheme) {
    return scheme == Advection::flux || scheme == Advection::upwind5;
}

[[nodiscard]] inline bool has_substeps(const Scene& scene) {
    return is_flux_form(scene.advection.velocity);
}

[[nodiscard]] inline bool is_incremental(const Scene& scene) {
    return scene.pressure.incremental && has_substeps(scene);
}

/// The others make `pressure.sweeps` sweeps.
[[nodiscard]] constexpr bool solves_to_tolerance(PressureSolver solver) {
    return solver == PressureSolver::cg || solver == PressureSolver::multigrid;
}

} // namespace whorl
