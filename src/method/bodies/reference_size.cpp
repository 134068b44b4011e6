#include "method/bodies/reference_size.h"

#include "geometry/clipping.h"
#include "scene/edges.h"
#include "scene/grids.h"
#include "scene/space.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

namespace whorl {
namespace {

/// A body that is no thicker than this share of its length is a flat plate.
constexpr double plate_thickness = 1.000001e-3;

/// The part of space in which a body counts.
struct CountedSpace {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] Bounds section(int first = 0, int second = 1) const {
        return {{low[first], low[second]}, {high[first], high[second]}};
    }
};

/// The box. Along a periodic axis, it is moved to where the `middle` of the body is.
CountedSpace counted_space(Vec3 middle, const Scene& scene) {
    const Vec3 size = velocity_grid(scene).extent();
    Vec3 low(0);
    for (int axis = 0; axis < 3; ++axis)
        if (sides_of(scene).at(std::size_t{2} * axis)->kind == EdgeKind::periodic)
            low[axis] = middle[axis] - size[axis] / 2;
    return {low, low + size};
}

Vec2 perpendicular_to(Vec2 direction) {
    return {-direction.y, direction.x};
}

/// The unit vector along a figure that is a flat plate.
std::optional<Vec2> plate_direction(const Figure& figure, const Pose& pose) {
    const auto furthest_from = [&](Vec2 point) {
        return std::ranges::max(figure.path(), {},
                                [&](Vec2 other) { return squared_length(other - point); });
    };
    const Vec2 tip = furthest_from(figure.path().front());
    const Vec2 diagonal = furthest_from(tip) - tip;
    if (diagonal == Vec2(0)) return std::nullopt;
    // The longest side of a thin box is its direction, and the diagonal is not quite.
    Vec2 along = diagonal;
    for (std::size_t i = 1; i < figure.path().size(); ++i)
        if (const Vec2 side = figure.path()[i] - figure.path()[i - 1];
            squared_length(side) > 0.99 * squared_length(diagonal))
            along = side;
    const auto [low, high] = figure.bounds({{0, 0}, -std::atan2(along.y, along.x)});
    if (high.y - low.y > plate_thickness * (high.x - low.x)) return std::nullopt;
    return Pose{{0, 0}, pose.turn}.to_world(glm::normalize(along));
}

double length_in_2d(const Obstacle& obstacle, const Figure& figure, const Pose& pose, Vec2 heading,
                    const Bounds& box) {
    const auto extent = [&](Vec2 direction) { return extent_within(figure, pose, direction, box); };
    if (obstacle.shape == Shape::airfoil) {
        const std::array chord{Vec2(-obstacle.chord / 2, 0), Vec2(obstacle.chord / 2, 0)};
        const double length = length_within(chord, pose, box);
        return length > 0 ? length : extent(perpendicular_to(heading));
    }
    if (obstacle.shape == Shape::wall) {
        // A stub that is shorter than it is thick refers to its thickness.
        const double length = length_within(figure.path(), pose, box);
        if (length > obstacle.thickness) return length;
        return std::max(length, std::min(obstacle.thickness, extent(perpendicular_to(heading))));
    }
    return extent(plate_direction(figure, pose).value_or(perpendicular_to(heading)));
}

/// The area that a box shows along `heading`. It is a prism along z.
double area_of_prism(const Figure& figure, const Pose& pose, Vec3 heading,
                     const CountedSpace& space) {
    const double depth = std::min(pose.z + figure.half_depth(), space.high.z) -
                         std::max(pose.z - figure.half_depth(), space.low.z);
    if (depth <= 0) return 0;
    const double ends = std::abs(heading.z) * area_within(figure.path(), pose, space.section());
    const double flat = glm::length(Vec2(heading));
    if (flat == 0) return ends;
    const Vec2 across = perpendicular_to(Vec2(heading) / flat);
    return ends + flat * depth * extent_within(figure, pose, across, space.section());
}

/// The same for a sphere, by the midpoint rule over slices of equal latitude. They lie across the
/// axis that the stream is least along, and any part of the stream along that axis is left out.
double area_of_sphere(Vec3 centre, double radius, Vec3 heading, const CountedSpace& space) {
    const Vec3 low = glm::clamp((space.low - centre) / radius, -1.0, 1.0);
    const Vec3 high = glm::clamp((space.high - centre) / radius, -1.0, 1.0);
    if (low == Vec3(-1) && high == Vec3(1)) return std::numbers::pi * radius * radius;
    const int axis = std::ranges::min({2, 1, 0}, {}, [&](int k) { return std::abs(heading[k]); });
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    const Vec2 across = glm::normalize(Vec2(-heading[second], heading[first]));
    constexpr int slices = 128;
    const double start = std::asin(low[axis]);
    const double angle = (std::asin(high[axis]) - start) / slices;
    double area = 0;
    for (int slice = 0; slice < slices; ++slice) {
        const double own = radius * std::cos(start + (slice + 0.5) * angle);
        area += own * angle *
                extent_within({centre[first], centre[second]}, own, across,
                              space.section(first, second));
    }
    return area;
}

/// A flat plate is looked at along its normal.
Vec3 line_of_sight(const Obstacle& obstacle, const Figure& figure, const Pose& pose, Vec3 heading) {
    if (obstacle.shape == Shape::sphere) return heading;
    if (const std::optional<Vec2> along = plate_direction(figure, pose))
        return {perpendicular_to(*along), 0};
    const double side = std::min(obstacle.size.x, obstacle.size.y);
    return 2 * figure.half_depth() <= plate_thickness * side ? Vec3(0, 0, 1) : heading;
}

/// The size of the box along an axis across the line of `sight`, if the body reaches to within half
/// a cell of both its sides.
std::optional<double> span_of(const Figure& figure, const Pose& pose, Vec3 sight,
                              const CountedSpace& space, double h) {
    const Bounds flat = figure.bounds(pose);
    const Vec3 low(flat.low, pose.z - figure.half_depth());
    const Vec3 high(flat.high, pose.z + figure.half_depth());
    for (const int axis : {2, 1, 0})
        if (std::abs(sight[axis]) < 1e-9 && low[axis] <= space.low[axis] + h / 2 &&
            high[axis] >= space.high[axis] - h / 2)
            return std::min(high[axis], space.high[axis]) - std::max(low[axis], space.low[axis]);
    return std::nullopt;
}

} // namespace

ReferenceSize reference_size(const Obstacle& obstacle, const Pose& pose, Vec3 stream,
                             const Scene& scene) {
    const std::optional<double> given = scene.measure.length;
    if (given && !is_3d(scene)) return {*given, *given};
    const Figure figure(obstacle);
    const Bounds flat = figure.bounds(pose);
    const CountedSpace space = counted_space({(flat.low + flat.high) / 2.0, pose.z}, scene);
    const Vec3 heading = glm::length(stream) > 0 ? glm::normalize(stream) : Vec3(1, 0, 0);
    if (!is_3d(scene)) {
        const double length = length_in_2d(obstacle, figure, pose, Vec2(heading), space.section());
        return {length, length};
    }
    const bool round = obstacle.shape == Shape::sphere;
    const Vec3 sight = line_of_sight(obstacle, figure, pose, heading);
    const double area = round ? area_of_sphere({pose.at, pose.z}, obstacle.radius, sight, space)
                              : area_of_prism(figure, pose, sight, space);
    if (const auto span = span_of(figure, pose, sight, space, velocity_grid(scene).h);
        span && *span > 0)
        return given ? ReferenceSize{*given, *given * *span} : ReferenceSize{area / *span, area};
    const double per_square = round ? std::numbers::pi / 4 : 1;
    if (given) return {*given, per_square * *given * *given};
    return {std::sqrt(area / per_square), area};
}

} // namespace whorl
