#pragma once

#include "core/parameter.h"
#include "whorl/scene.h"

#include <span>
#include <string_view>

namespace whorl {

/// The keys of a `Scene`, an `Emitter` or a `Stroke`.
template <class Owner>
[[nodiscard]] std::span<const Parameter<Owner>> parameters();

template <>
std::span<const Parameter<Scene>> parameters();
template <>
std::span<const Parameter<Emitter>> parameters();
template <>
std::span<const Parameter<Stroke>> parameters();

/// Letter case does not matter. An unknown key throws `InputError`, which suggests the nearest.
template <class Owner>
[[nodiscard]] const Parameter<Owner>& find_parameter(std::string_view key);

} // namespace whorl
