#include "geometry/contour_distance.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace whorl {

ContourDistance::ContourDistance(std::vector<Polyline> loops)
    : loops_(std::move(loops)), thickness_(mean_width(loops_)) {
    Polyline corners;
    for (const Polyline& loop : loops_) {
        for (std::size_t i = 1; i < loop.size(); ++i) {
            segments_.push_back({loop[i - 1], loop[i]});
            corners.push_back(loop[i]);
        }
    }
    hull_ = convex_hull(std::move(corners));
    if (!segments_.empty()) add_node(0, static_cast<std::uint32_t>(segments_.size()));
}

double ContourDistance::distance(Vec2 point) const {
    double nearest = std::numeric_limits<double>::infinity();
    if (nodes_.empty()) return nearest;
    find_nearest(0, point, nearest);
    return (has_odd_crossings(0, point) ? -1 : 1) * std::sqrt(nearest);
}

/// Each node splits its segments at the median along its longer side.
void ContourDistance::add_node(std::uint32_t begin, std::uint32_t end) {
    constexpr std::uint32_t leaf_segments = 6;
    const auto first = segments_.begin();
    Bounds bounds{first[begin].from, first[begin].from};
    for (const auto& [from, to] : std::span(first + begin, first + end))
        bounds = {glm::min(bounds.low, glm::min(from, to)),
                  glm::max(bounds.high, glm::max(from, to))};
    const std::size_t index = nodes_.size();
    nodes_.push_back({bounds, begin, end});
    if (end - begin <= leaf_segments) return;
    const Vec2 size = bounds.high - bounds.low;
    const std::uint32_t middle = (begin + end) / 2;
    std::nth_element(first + begin, first + middle, first + end,
                     [axis = size.x > size.y ? 0 : 1](const Segment& a, const Segment& b) {
                         return a.from[axis] + a.to[axis] < b.from[axis] + b.to[axis];
                     });
    add_node(begin, middle);
    nodes_[index].second_child = static_cast<std::uint32_t>(nodes_.size());
    add_node(middle, end);
}

void ContourDistance::find_nearest(std::uint32_t index, Vec2 point, double& nearest_squared) const {
    const Node& node = nodes_[index];
    if (node.second_child == 0) {
        for (std::uint32_t i = node.begin; i < node.end; ++i)
            nearest_squared = std::min(nearest_squared,
                                       squared_distance(point, segments_[i].from, segments_[i].to));
        return;
    }
    std::pair nearer{squared_distance(point, nodes_[index + 1].bounds), index + 1};
    std::pair further{squared_distance(point, nodes_[node.second_child].bounds), node.second_child};
    if (further.first < nearer.first) std::swap(nearer, further);
    if (nearer.first < nearest_squared) find_nearest(nearer.second, point, nearest_squared);
    if (further.first < nearest_squared) find_nearest(further.second, point, nearest_squared);
}

bool ContourDistance::has_odd_crossings(std::uint32_t index, Vec2 point) const {
    const Node& node = nodes_[index];
    const auto [low, high] = node.bounds;
    if (point.y < low.y || point.y > high.y || point.x > high.x) return false;
    if (node.second_child != 0)
        return has_odd_crossings(index + 1, point) != has_odd_crossings(node.second_child, point);
    bool odd = false;
    for (std::uint32_t i = node.begin; i < node.end; ++i)
        odd ^= ray_crosses(point, segments_[i].from, segments_[i].to);
    return odd;
}

} // namespace whorl
