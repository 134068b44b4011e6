#pragma once

#include "geometry/signed_distance.h"

#include <span>

// Measures of the part of a shape that lies within a rectangle, edges included.
namespace whorl {

/// The length of a polyline.
[[nodiscard]] double length_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box);

/// The extent of a body along the unit vector `direction`, ignoring its cuts.
[[nodiscard]] double extent_within(const SignedDistance& sdf, const Pose& pose, Vec2 direction,
                                   const Bounds& box);

/// The extent of a disc along the unit vector `direction`.
[[nodiscard]] double extent_within(Vec2 centre, double radius, Vec2 direction, const Bounds& box);

/// The area that a closed path encloses.
[[nodiscard]] double area_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box);

} // namespace whorl
