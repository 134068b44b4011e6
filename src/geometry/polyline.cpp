#include "geometry/polyline.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace whorl {
namespace {

/// Appends the points after the first that are needed to stay within the tolerance.
void douglas_peucker(std::span<const Vec2> path, double tolerance, Polyline& kept) {
    std::size_t farthest = 0;
    double max_distance = tolerance * tolerance;
    for (std::size_t i = 1; i + 1 < path.size(); ++i)
        if (const double distance = squared_distance(path[i], path.front(), path.back());
            distance > max_distance)
            max_distance = distance, farthest = i;
    if (farthest == 0) return kept.push_back(path.back());
    douglas_peucker(path.first(farthest + 1), tolerance, kept);
    douglas_peucker(path.subspan(farthest), tolerance, kept);
}

} // namespace

Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds{points.front(), points.front()};
    for (const Vec2 point : points)
        bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
    return bounds;
}

double area_of(std::span<const Vec2> corners) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]) / 2;
    return area;
}

double mean_width(std::span<const Polyline> loops) {
    double twice_area = 0;
    double length = 0;
    for (const Polyline& loop : loops) {
        for (std::size_t k = 1; k < loop.size(); ++k) {
            twice_area += cross(loop[k - 1], loop[k]);
            length += std::hypot(loop[k].x - loop[k - 1].x, loop[k].y - loop[k - 1].y);
        }
    }
    return length > 0 ? std::abs(twice_area) / length : 0;
}

Polyline simplified(std::span<const Vec2> path, double tolerance) {
    constexpr std::size_t piece = 1024; // Bounds the time and the depth of the recursion.
    Polyline kept{path.front()};
    for (; path.size() > piece + 1; path = path.subspan(piece))
        douglas_peucker(path.first(piece + 1), tolerance, kept);
    douglas_peucker(path, tolerance, kept);
    return kept;
}

// Andrew's monotone chain: the lower side from left to right, and the upper side back.
Polyline convex_hull(Polyline points) {
    if (points.size() < 3) return points;
    std::ranges::sort(points,
                      [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    Polyline hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t min_size = hull.size() + 2;
        for (const Vec2 point : points) {
            while (hull.size() >= min_size &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

} // namespace whorl
