#pragma once

#include "scene/carried_scalars.h"
#include "whorl/error.h"
#include "whorl/scene.h"

#include <cstdint>

namespace whorl {

/// The diffusion numbers: ν·dt/h², and the same for a scalar's diffusivity on its own grid.
[[nodiscard]] double viscosity_number(const Scene& scene);
[[nodiscard]] double diffusion_number(const Scene& scene, const CarriedScalar& scalar);

/// Whether the scheme is explicit and `number` is past 1/4, where it amplifies a checkerboard.
[[nodiscard]] bool diffusion_is_unstable(const Scene& scene, double number);

/// The field that has blown up. The values after these stand for the rows of `carried_scalars`.
enum class BlowUpField : std::uint8_t { none, velocity };

/// For a row of `carried_scalars`.
[[nodiscard]] constexpr BlowUpField blow_up_of_scalar(std::size_t index) {
    return static_cast<BlowUpField>(index + 2);
}

/// Whether some setting can make any field, or just `field`, grow without bound.
[[nodiscard]] bool can_blow_up(const Scene& scene);
[[nodiscard]] bool can_blow_up(const Scene& scene, BlowUpField field);

/// `scene` with each such setting at a safe value.
[[nodiscard]] Scene made_stable(Scene scene);

/// Names the setting that made `field` run away, and the value that it has
/// in `stable`, an earlier scene.
[[nodiscard]] BlowUp explain_blow_up(const Scene& scene, const Scene& stable, BlowUpField field,
                                     std::int64_t step);

} // namespace whorl
