#pragma once

#include <glm/vec3.hpp>

namespace whorl {

// What a unit of ink adds to the fields. `light` is its linear RGB times its `coverage`, which is
// the alpha of a picture, and 1 for a plain colour.

/// A colour whose strongest linear channel is below this is dark. Any other is only light.
inline constexpr float dark_ink_threshold = 0.5F;

/// The part of the ink's amount that gives no light. It is 1 for black.
[[nodiscard]] float dark_part(glm::vec3 light, float coverage = 1);

/// Dye absorbs by the law of Beer and Lambert in three bands of light. The outer bands are red and
/// blue. The middle one has this share of blue beside its green, because real blue and yellow dyes
/// both pass blue-green light, and so mix to green where pure primaries would give black.
inline constexpr float blue_in_middle_band = 0.12F;

/// The optical depth in each band of the dye that gives white paper this colour.
[[nodiscard]] glm::vec3 absorbance_of(glm::vec3 light, float coverage = 1);

} // namespace whorl
