#pragma once

#include "scene/carried_scalars.h"
#include "whorl/error.h"
#include "whorl/scene.h"

#include <cstdint>
#include <optional>

// The settings that make the method unstable, and the explanation of a blow-up.
namespace whorl {

/// The diffusion numbers: ν·dt/h², and the same for a scalar's diffusivity on its own grid.
[[nodiscard]] double viscosity_number(const Scene& scene);
[[nodiscard]] double diffusion_number(const Scene& scene, const CarriedScalar& scalar);

/// Whether the scheme is forward Euler and `number` is past its limit of 1/4, or 1/6 in 3D.
[[nodiscard]] bool diffusion_is_unstable(const Scene& scene, double number);

/// The field that has blown up. The values after these stand for the rows of `carried_scalars`.
enum class BlowUpField : std::uint8_t { none, velocity };

/// The `BlowUpField` that stands for a row of `carried_scalars`.
[[nodiscard]] constexpr BlowUpField blow_up_of_scalar(std::size_t index) {
    return static_cast<BlowUpField>(index + 2);
}

/// Whether some setting can make any field, or just `field`, grow without bound.
[[nodiscard]] bool can_blow_up(const Scene& scene, std::optional<BlowUpField> field = {});

/// `scene` with each unstable setting at its default, which is stable.
[[nodiscard]] Scene made_stable(Scene scene);

/// Names the setting that made `field` blow up, and its value in the earlier scene `stable`.
[[nodiscard]] BlowUp explain_blow_up(const Scene& scene, const Scene& stable, BlowUpField field,
                                     std::int64_t step);

} // namespace whorl
