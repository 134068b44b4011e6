#pragma once

#include "scene/advection_schemes.h"
#include "whorl/scene.h"

/// What follows from the methods that a scene picks.
namespace whorl {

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
