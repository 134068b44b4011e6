#include "geometry/clipping.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace whorl {
namespace {

/// Liang and Barsky's clipping of a segment.
std::optional<std::array<Vec2, 2>> clipped(Vec2 from, Vec2 to, const Bounds& box) {
    const Vec2 delta = to - from;
    double enters = 0;
    double leaves = 1;
    for (const int axis : {0, 1}) {
        if (delta[axis] == 0) {
            if (from[axis] < box.low[axis] || from[axis] > box.high[axis]) return std::nullopt;
            continue;
        }
        const double low = (box.low[axis] - from[axis]) / delta[axis];
        const double high = (box.high[axis] - from[axis]) / delta[axis];
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    if (enters > leaves) return std::nullopt;
    return std::array{from + enters * delta, from + leaves * delta};
}

/// Finds the extent of a clipped shape along a direction. An extreme can only lie at a vertex of
/// the outline, where the outline crosses the box, or at a corner of the box inside the shape.
class ClippedExtent {
public:
    ClippedExtent(Vec2 direction, const Bounds& box) : direction_(direction), box_(box) {}

    void add(Vec2 point) {
        const double along = glm::dot(point, direction_);
        min_ = std::min(min_, along), max_ = std::max(max_, along);
    }
    void add_segment(Vec2 from, Vec2 to) {
        if (const auto ends = clipped(from, to, box_)) add((*ends)[0]), add((*ends)[1]);
    }
    void add_disc(Vec2 centre, double radius) {
        add_segment(centre - radius * direction_, centre + radius * direction_);
        for (int side = 0; side < 4; ++side) {
            const int axis = side / 2;
            Vec2 middle = centre;
            middle[axis] = (side % 2 == 0 ? box_.low : box_.high)[axis];
            const double squared = radius * radius - squared_length(middle - centre);
            if (squared < 0) continue;
            const Vec2 half_chord = std::sqrt(squared) * Vec2(axis, 1 - axis);
            add_segment(middle - half_chord, middle + half_chord);
        }
    }
    /// Adds the points within `radius` of a segment, except for the disc around its start.
    void add_capsule(Vec2 from, Vec2 to, double radius) {
        if (radius > 0) add_disc(to, radius);
        if (from == to) return;
        const Vec2 offset = radius * glm::normalize(Vec2(from.y - to.y, to.x - from.x));
        add_segment(from + offset, to + offset), add_segment(from - offset, to - offset);
    }

    [[nodiscard]] double extent() const { return std::max(max_ - min_, 0.0); }

private:
    Vec2 direction_;
    Bounds box_;
    double min_ = std::numeric_limits<double>::infinity();
    double max_ = -std::numeric_limits<double>::infinity();
};

} // namespace

double length_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        if (const auto ends = clipped(pose.to_world(path[i - 1]), pose.to_world(path[i]), box))
            length += glm::distance((*ends)[0], (*ends)[1]);
    return length;
}

double extent_within(const SignedDistance& sdf, const Pose& pose, Vec2 direction,
                     const Bounds& box) {
    const Bounds whole = sdf.bounds(pose);
    if (squared_distance(whole.low, box) == 0 && squared_distance(whole.high, box) == 0) {
        const auto [low, high] =
            sdf.bounds({{0, 0}, pose.angle - std::atan2(-direction.x, direction.y)});
        return high.y - low.y;
    }
    ClippedExtent clipped_shape(direction, box);
    if (sdf.radius() > 0) clipped_shape.add_disc(pose.to_world(sdf.path().front()), sdf.radius());
    sdf.for_segments([&](Vec2 from, Vec2 to) {
        clipped_shape.add_capsule(pose.to_world(from), pose.to_world(to), sdf.radius());
    });
    for (const Vec2 corner :
         {box.low, Vec2(box.high.x, box.low.y), box.high, Vec2(box.low.x, box.high.y)})
        if (sdf.distance(pose.to_local(corner)) <= 0) clipped_shape.add(corner);
    return clipped_shape.extent();
}

double extent_within(Vec2 centre, double radius, Vec2 direction, const Bounds& box) {
    ClippedExtent clipped_shape(direction, box);
    clipped_shape.add_disc(centre, radius);
    return clipped_shape.extent();
}

// By Green's theorem the area is ∮ x dy, with x clamped to the box and y kept within it.
double area_within(std::span<const Vec2> path, const Pose& pose, const Bounds& box) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto right_of = [&](double x) {
        double area = 0;
        for (std::size_t i = 1; i < path.size(); ++i)
            if (const auto ends = clipped(pose.to_world(path[i - 1]), pose.to_world(path[i]),
                                          {{x, box.low.y}, {infinity, box.high.y}}))
                area += (((*ends)[0].x + (*ends)[1].x) / 2 - x) * ((*ends)[1].y - (*ends)[0].y);
        return std::abs(area);
    };
    return right_of(box.low.x) - right_of(box.high.x);
}

} // namespace whorl
