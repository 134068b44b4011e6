#pragma once

#include "scene/parameter.h"
#include "whorl/scene.h"

#include <limits>
#include <span>
#include <string_view>

namespace whorl {

/// Limits that many keys share.
namespace limit {
inline constexpr Range coordinate{-1e6, 1e6};
inline constexpr Range length{1e-6, 1e6};
inline constexpr Range rate{0, 1e6};
inline constexpr Range seconds{0, std::numeric_limits<double>::infinity()};
} // namespace limit

/// The keys of a `Scene`, or of one of its objects.
template <class Owner>
[[nodiscard]] std::span<const Parameter<Owner>> parameters();

template <>
std::span<const Parameter<Scene>> parameters();
template <>
std::span<const Parameter<Emitter>> parameters();
template <>
std::span<const Parameter<Stroke>> parameters();
template <>
std::span<const Parameter<Obstacle>> parameters();
template <>
std::span<const Parameter<Start>> parameters();
template <>
std::span<const Parameter<Probe>> parameters();

/// Those of a scene's keys that tell of its edges, its heat and its forces.
[[nodiscard]] std::span<const Parameter<Scene>> world_parameters();

/// Letter case does not matter. An unknown key throws `InputError`, which suggests the nearest.
template <class Owner>
[[nodiscard]] const Parameter<Owner>& find_parameter(std::string_view key);

} // namespace whorl
