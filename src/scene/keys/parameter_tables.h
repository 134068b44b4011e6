#pragma once

#include "scene/keys/parameter.h"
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

/// The unit of a numeric key, and the values that it accepts.
struct NumberKind {
    std::string_view unit;
    Range limits;
};
namespace as {
inline constexpr NumberKind number{"", limit::coordinate};
inline constexpr NumberKind amount{"", limit::rate};
inline constexpr NumberKind position{"length", limit::coordinate};
inline constexpr NumberKind size{"length", limit::length};
inline constexpr NumberKind distance{"length", limit::rate};
inline constexpr NumberKind time{"s", {0, std::numeric_limits<double>::infinity()}};
inline constexpr NumberKind velocity{"length/s", limit::coordinate};
inline constexpr NumberKind rate{"1/s", limit::rate};
inline constexpr NumberKind signed_rate{"1/s", limit::coordinate};
inline constexpr NumberKind diffusivity{"length²/s", limit::rate};
} // namespace as

/// The number of tracers is both a scene key and a display setting.
inline constexpr NumberKind tracer_count{"", {0, 1000000}};
inline constexpr SliderRange tracer_slider{0, 100000, 500};

/// Describes a key whose value is a number, a vector or a list of numbers.
[[nodiscard]] constexpr ParameterInfo number_key(std::string_view key, std::string_view label,
                                                 NumberKind kind, SliderRange slider,
                                                 std::string_view help) {
    return {key, label, kind.unit, kind.limits, slider, help};
}

/// Lets a key take a formula in the time t, or also in the position x, y, z.
[[nodiscard]] constexpr ParameterInfo of_time(ParameterInfo info) {
    info.variables = "t";
    return info;
}
[[nodiscard]] constexpr ParameterInfo of_time_and_position(ParameterInfo info) {
    info.variables = "txyz";
    return info;
}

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
template <>
std::span<const Parameter<Joint>> parameters();

/// The scene keys for the edges, heat, forces, measurements and overlays.
[[nodiscard]] std::span<const Parameter<Scene>> world_parameters();

/// Finds a key in any letter case. An unknown key throws `InputError`, which suggests the nearest.
template <class Owner>
[[nodiscard]] const Parameter<Owner>& find_parameter(std::string_view key);

} // namespace whorl
