#pragma once

#include "whorl/error.h"
#include "whorl/scene.h"
#include "whorl/solver.h"

#include <cstdint>

namespace whorl {

/// ν·dt/h², and the same for the heat's diffusivity, and the ink's on the ink's grid.
[[nodiscard]] double viscosity_number(const Scene& scene);
[[nodiscard]] double heat_diffusion_number(const Scene& scene);
[[nodiscard]] double ink_diffusion_number(const Scene& scene);

/// Whether the scheme is explicit and `number` is past 1/4, where it amplifies a checkerboard.
[[nodiscard]] bool diffusion_is_unstable(const Scene& scene, double number);

using Runaway = Solver::Outcome::Runaway;

/// Whether some setting can make any field, or just `field`, grow without bound.
[[nodiscard]] bool can_run_away(const Scene& scene);
[[nodiscard]] bool can_run_away(const Scene& scene, Runaway field);

/// `scene` with each such setting at a safe value.
[[nodiscard]] Scene made_stable(Scene scene);

/// Names the setting that made `field` run away, and the value that it has
/// in `stable`, an earlier scene.
[[nodiscard]] BlowUp explain_blow_up(const Scene& scene, const Scene& stable, Runaway field,
                                     std::int64_t step);

} // namespace whorl
