#pragma once

#include "whorl/objects.h"

#include <span>

namespace whorl {

/// Returns a joint with its `from`, `at` and `length` filled in, for the bodies in their starting
/// places. `periods` is the size of the box along each periodic axis, and otherwise zero.
[[nodiscard]] Joint with_defaults(Joint joint, std::span<const Obstacle> obstacles, Vec2 periods);

} // namespace whorl
