#pragma once

#include "whorl/objects.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <span>
#include <vector>

namespace whorl {

/// Points joined by straight lines. A closed one ends where it begins.
using Polyline = std::vector<Vec2>;

/// An axis-aligned rectangle.
struct Bounds {
    Vec2 low{0, 0};
    Vec2 high{0, 0};

    bool operator==(const Bounds&) const = default;
};

[[nodiscard]] inline double squared_length(Vec2 v) {
    return glm::dot(v, v);
}

/// The z component of the cross product.
[[nodiscard]] inline double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// The vector turned anticlockwise by a right angle.
[[nodiscard]] inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

/// The squared distance from a point to a segment.
[[nodiscard]] inline double squared_distance(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 delta = to - from;
    const double along = glm::dot(point - from, delta);
    if (along <= 0) return squared_length(point - from);
    const double length = squared_length(delta);
    return squared_length(point - (along >= length ? to : from + delta * (along / length)));
}

[[nodiscard]] inline double squared_distance(Vec2 point, const Bounds& bounds) {
    return squared_length(point - glm::clamp(point, bounds.low, bounds.high));
}

/// Whether a ray from `point` toward +x crosses a segment. By the even-odd rule, a point is inside
/// closed paths if its ray crosses them an odd number of times.
[[nodiscard]] inline bool ray_crosses(Vec2 point, Vec2 a, Vec2 b) {
    return (a.y > point.y) != (b.y > point.y) &&
           point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
}

/// The bounding box of one or more points.
[[nodiscard]] Bounds bounds_of(std::span<const Vec2> points);

/// The area of a polygon whose corners go anticlockwise.
[[nodiscard]] double area_of(std::span<const Vec2> corners);

/// Twice the area that closed paths enclose, over their length. For a strip, that is its mean
/// width. A hole must wind the opposite way.
[[nodiscard]] double mean_width(std::span<const Polyline> loops);

/// Simplifies a path (Douglas-Peucker), so that it moves by no more than `tolerance`.
[[nodiscard]] Polyline simplified(std::span<const Vec2> path, double tolerance);

/// The corners of the smallest convex polygon around the points, anticlockwise.
[[nodiscard]] Polyline convex_hull(Polyline points);

} // namespace whorl
