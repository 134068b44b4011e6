#pragma once

#include "geometry/figure.h"
#include "whorl/scene.h"

namespace whorl {

/// What a body's coefficients refer to. In 2D the area is that of a unit of depth.
struct ReferenceSize {
    double length = 0;
    double area = 0;
};

/// Of the part of a body that is in the box; along a periodic axis, of one period at most.
///
/// The area is the one shown to the `stream`, which is taken along x if it is zero. An airfoil, a
/// wall and any other flat plate refer to their length instead, at any angle. A body that spans a
/// 3D box has the length of the same set-up in 2D. `measure.length` replaces the length, and the
/// area follows it.
[[nodiscard]] ReferenceSize reference_size(const Obstacle& obstacle, const Pose& pose, Vec3 stream,
                                           const Scene& scene);

} // namespace whorl
