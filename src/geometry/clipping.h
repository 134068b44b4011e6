#pragma once

#include "geometry/figure.h"

#include <span>

// Measures of the part of a shape that lies within a rectangle, edges included.
namespace whorl {

/// The length of a path.
[[nodiscard]] double length_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box);

/// The extent of a figure along the unit vector `direction`, cuts left aside.
[[nodiscard]] double extent_within(const Figure& figure, const Pose& pose, Vec2 direction,
                                   const Bounds& box);

/// The same for a disc.
[[nodiscard]] double extent_within(Vec2 centre, double radius, Vec2 direction, const Bounds& box);

/// The area that a closed path encloses.
[[nodiscard]] double area_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box);

} // namespace whorl
