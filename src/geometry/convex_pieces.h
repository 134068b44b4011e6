#pragma once

#include "geometry/signed_distance.h"

#include <vector>

namespace whorl {

/// All points within `radius` of a convex polygon, whose corners go anticlockwise. With one corner
/// it is a disc, and with two a capsule.
struct ConvexPiece {
    Polyline corners;
    double radius = 0;
};

/// The point of a piece's surface that is nearest to some other point.
struct NearestPoint {
    double distance = 0; ///< Negative inside.
    Vec2 normal{0, 1};   ///< The outward unit normal there.
};

[[nodiscard]] NearestPoint nearest_point(const ConvexPiece& piece, Vec2 point);

/// Convex pieces that together fill a 2D shape, to within `tolerance`. Each has at most
/// `max_corners` corners, which must be at least four.
[[nodiscard]] std::vector<ConvexPiece> convex_pieces_of(const SignedDistance& sdf, double tolerance,
                                                        std::size_t max_corners);

} // namespace whorl
