#pragma once

#include "geometry/signed_distance.h"
#include "whorl/scene.h"

namespace whorl {

/// The reference length and area of a body's force coefficients. In 2D the area is per unit depth.
struct ReferenceSize {
    double length = 0;
    double area = 0;
};

/// Measures the part of a body that is inside the box, and at most one period of a periodic axis.
///
/// The area is the frontal area seen along `stream`, or along x if that is zero. An airfoil, a wall
/// and any other flat plate use their length instead, at any angle. A body that spans a 3D box has
/// the same length as in 2D. `measure.length` overrides the length, and the area follows from it.
[[nodiscard]] ReferenceSize reference_size(const Obstacle& obstacle, const Pose& pose, Vec3 stream,
                                           const Scene& scene);

} // namespace whorl
