#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>

namespace whorl::render {

// A flame is drawn as fuel and soot that glow as a black body. `fraction` is the temperature as
// `live::FlameScale::fraction` gives it, which is 0 in cold fluid and 1 in a full flame.

/// Hotter fluid than this looks no different.
inline constexpr float max_flame_fraction = 2;

[[nodiscard]] constexpr double flame_kelvin(double fraction) {
    return 300 + 1900 * fraction;
}

/// The colour of a black body in linear RGB, with red at 1. It is white at 6500 K.
[[nodiscard]] glm::vec3 black_body_color(double kelvin);

/// The light of a dense flame at evenly spaced fractions from 0 to the maximum, in linear RGB.
[[nodiscard]] std::span<const glm::vec4> flame_table();

/// How much of a black body's light a mixture gives, from 0 to 1. flame.frag has the same formula.
[[nodiscard]] float flame_emissivity(float fuel, float soot);

/// The light of one cell's flame, in linear RGB.
[[nodiscard]] glm::vec3 flame_light(float fraction, float fuel, float soot);

/// Unburnt fuel is drawn as a faint haze of this colour, so that a person can see where it is.
inline constexpr glm::vec3 haze_color{0.035F, 0.06F, 0.14F};

/// The light of one cell's haze, which is gone where the flame begins. flame.frag has it too.
[[nodiscard]] inline glm::vec3 fuel_haze(float fraction, float fuel) {
    return fuel / (fuel + 0.5F) * glm::clamp(1 - 2.5F * fraction, 0.0F, 1.0F) * haze_color;
}

} // namespace whorl::render
