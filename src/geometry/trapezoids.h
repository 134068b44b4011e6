#pragma once

#include "geometry/signed_distance.h"

namespace whorl {

/// A horizontal segment.
struct Chord {
    double y = 0;
    double left = 0;
    double right = 0;
};

/// Divides a 2D shape, without its holes and cuts, into trapezoids, and calls `visit(bottom, top)`
/// for each, from the bottom up. The outline is first simplified by up to `tolerance`. With a
/// tolerance of zero, straight edges are exact and arcs are polygons of the same area.
void for_trapezoids(const SignedDistance& sdf, double tolerance,
                    FunctionRef<void(const Chord&, const Chord&)> visit);

} // namespace whorl
