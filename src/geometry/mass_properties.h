#pragma once

#include "geometry/signed_distance.h"

namespace whorl {

/// The moments of a 2D shape at density 1, in its local frame.
struct MassProperties {
    double area = 0;
    Vec2 centroid{0, 0};
    double inertia = 0; ///< The polar second moment of the area, about the centroid.
};

[[nodiscard]] MassProperties mass_properties_of(const SignedDistance& sdf);

} // namespace whorl
