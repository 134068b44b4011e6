#include "geometry/paths.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace whorl {
namespace {

/// Douglas and Peucker's method: adds the points that are needed after the first.
void keep_corners(std::span<const Vec2> path, double slack, Polyline& kept) {
    std::size_t farthest = 0;
    double most = slack * slack;
    for (std::size_t i = 1; i + 1 < path.size(); ++i)
        if (const double off = squared_distance(path[i], path.front(), path.back()); off > most)
            most = off, farthest = i;
    if (farthest == 0) return kept.push_back(path.back());
    keep_corners(path.first(farthest + 1), slack, kept);
    keep_corners(path.subspan(farthest), slack, kept);
}

double cross_of(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

} // namespace

Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds{points.front(), points.front()};
    for (const Vec2 point : points)
        bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
    return bounds;
}

double mean_width(std::span<const Polyline> loops) {
    double twice_area = 0;
    double length = 0;
    for (const Polyline& loop : loops) {
        for (std::size_t k = 1; k < loop.size(); ++k) {
            twice_area += cross_of(loop[k - 1], loop[k]);
            length += std::hypot(loop[k].x - loop[k - 1].x, loop[k].y - loop[k - 1].y);
        }
    }
    return length > 0 ? std::abs(twice_area) / length : 0;
}

Polyline thinned(std::span<const Vec2> path, double slack) {
    constexpr std::size_t piece = 1024; // Bounds the time and the depth of the recursion.
    Polyline kept{path.front()};
    for (; path.size() > piece + 1; path = path.subspan(piece))
        keep_corners(path.first(piece + 1), slack, kept);
    keep_corners(path, slack, kept);
    return kept;
}

// Andrew's monotone chain: the lower side from left to right, and the upper side back.
Polyline convex_hull(Polyline points) {
    if (points.size() < 3) return points;
    std::ranges::sort(points,
                      [](Vec2 a, Vec2 b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
    Polyline hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t least = hull.size() + 2;
        for (const Vec2 point : points) {
            while (hull.size() >= least &&
                   cross_of(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

} // namespace whorl
