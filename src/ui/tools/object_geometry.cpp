#include "ui/tools/object_geometry.h"

#include "base/overloaded.h"
#include "geometry/image.h"
#include "render/overlays/joints.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

using Role = Handle::Role;

double segment_distance(Vec2 point, Vec2 from, Vec2 to) {
    return std::sqrt(squared_distance(point, from, to));
}

double joint_distance(const Joint& joint, Vec2 point) {
    const Polyline path = render::joint_path(joint, 1e-12);
    double distance = glm::distance(point, path.front());
    for (std::size_t i = 1; i < path.size(); ++i)
        distance = std::min(distance, segment_distance(point, path[i - 1], path[i]));
    return distance;
}

bool encloses_something(std::span<const Vec2> corners, double slack) {
    const Vec2 first = corners.front();
    const Vec2 furthest = *std::max_element(corners.begin(), corners.end(), [&](Vec2 a, Vec2 b) {
        return glm::distance(a, first) < glm::distance(b, first);
    });
    return std::any_of(corners.begin(), corners.end(), [&](Vec2 corner) {
        return segment_distance(corner, 2.0 * first - furthest, furthest) > slack;
    });
}

/// Searches a square for solid by subdividing it. The signed distance is a lower bound on the true
/// distance, so a square whose centre is far from the body is skipped.
bool contains_material(const SignedDistance& sdf, Vec2 centre, double half, double min_width) {
    const double distance = sdf.distance(centre);
    if (distance < 0) return true;
    if (distance > 1.42 * half || half < min_width / 2) return false;
    const std::array quarters{Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)};
    return std::any_of(quarters.begin(), quarters.end(), [&](Vec2 quarter) {
        return contains_material(sdf, centre + quarter * (half / 2), half / 2, min_width);
    });
}

std::vector<Handle> frame_handles(const Obstacle& obstacle, const Pose& pose, double tolerance) {
    const Bounds frame = SignedDistance(obstacle).bounds({});
    const Vec2 low = frame.low - tolerance;
    const Vec2 high = frame.high + tolerance;
    return {{Role::size, pose.to_world(low)},
            {Role::size, pose.to_world({high.x, low.y})},
            {Role::size, pose.to_world(high)},
            {Role::size, pose.to_world({low.x, high.y})},
            {Role::rotate, pose.to_world({(low.x + high.x) / 2, high.y + 3 * tolerance})}};
}

std::vector<Handle> emitter_handles(const Emitter& emitter, double tolerance) {
    const Vec2 arrow = emitter.velocity.value_or(Vec2(0, 0)) * aim_seconds;
    const double length = glm::length(arrow);
    const Vec2 ahead = length > 0 ? arrow / length : Vec2(0, 1);
    return {{Role::aim, emitter.at + ahead * std::max(length, 2 * tolerance)},
            {Role::size,
             emitter.at + Vec2(ahead.y, -ahead.x) * std::max(emitter.radius, 2 * tolerance)}};
}

/// Returns the ratio of two distances from the centre. One gesture shrinks to a twentieth at most.
double growth(double from, double to) {
    return std::max(to / std::max(from, 1e-12), 0.05);
}

bool has_two_sizes(const Obstacle& obstacle) {
    return obstacle.shape == Shape::box || obstacle.shape == Shape::ellipse;
}

Obstacle resized(const Obstacle& obstacle, Vec2 from, Vec2 to) {
    if (!has_two_sizes(obstacle))
        return scaled(obstacle, Vec2(growth(glm::length(from), glm::length(to))));
    const Vec2 half = obstacle.size / 2.0;
    const Vec2 after = half + glm::abs(to) - glm::abs(from);
    return scaled(obstacle, {growth(half.x, after.x), growth(half.y, after.y)});
}

/// Whether a path ends much nearer to its start than it has been.
bool is_loop(std::span<const Vec2> path) {
    const auto from_start = [&](Vec2 point) { return glm::distance(point, path.front()); };
    return from_start(path.back()) < 0.5 * from_start(std::ranges::max(path, {}, from_start));
}

} // namespace

std::optional<Obstacle> obstacle_from_path(const ToolOptions& options, std::span<const Vec2> path,
                                           double tolerance, double box_height) {
    const Vec2 from = path.front();
    const Vec2 offset = path.back() - from;
    const double length = glm::length(offset);
    const bool click = length < tolerance;
    const double thickness = options.thickness / 100 * box_height;
    switch (options.shape) {
    case ObstacleShape::freehand:
        if (options.fills_loops && is_loop(path) && encloses_something(path, tolerance / 4))
            return Obstacle{.shape = Shape::polygon, .points = simplified(path, tolerance / 12)};
        return Obstacle{.shape = Shape::wall,
                        .points = simplified(path, tolerance / 12),
                        .thickness = thickness};
    case ObstacleShape::circle:
        return Obstacle{.at = from, .radius = click ? 0.07 * box_height : length};
    case ObstacleShape::box:
        return Obstacle{.shape = Shape::box,
                        .at = click ? from : from + offset / 2.0,
                        .size = click ? Vec2(0.14 * box_height)
                                      : glm::max(glm::abs(offset), tolerance / 2)};
    case ObstacleShape::ellipse:
        return Obstacle{.shape = Shape::ellipse,
                        .at = click ? from : from + offset / 2.0,
                        .size = click ? Vec2(0.24, 0.1) * box_height
                                      : glm::max(glm::abs(offset), tolerance / 2)};
    case ObstacleShape::wall:
        if (click) return std::nullopt;
        return Obstacle{
            .shape = Shape::wall, .points = {from, path.back()}, .thickness = thickness};
    case ObstacleShape::polygon:
        if (!encloses_something(path, tolerance / 4)) return std::nullopt;
        return Obstacle{.shape = Shape::polygon, .points = {path.begin(), path.end()}};
    case ObstacleShape::airfoil:
        return Obstacle{.shape = Shape::airfoil,
                        .at = click ? from : from + offset / 2.0,
                        .chord = click ? 0.35 * box_height : length,
                        .naca = options.naca,
                        .angle = click ? 0 : -glm::degrees(std::atan2(offset.y, offset.x))};
    }
    return std::nullopt;
}

Obstacle scaled(Obstacle obstacle, Vec2 factor) {
    if (!has_two_sizes(obstacle)) factor.y = factor.x;
    // Points are positioned by the centre of their bounds, so once `at` is set they can scale about
    // 0.
    obstacle.at = pose_of(obstacle).at;
    for (Vec2& point : obstacle.points) point *= factor;
    for (Cut& cut : obstacle.cuts)
        cut = {cut.from * factor, cut.to * factor, cut.radius * std::sqrt(factor.x * factor.y)};
    if (obstacle.shape == Shape::circle) obstacle.radius *= factor.x;
    if (has_two_sizes(obstacle) || artwork_of(obstacle)) obstacle.size *= factor;
    if (obstacle.shape == Shape::wall) obstacle.thickness *= factor.x;
    if (obstacle.shape == Shape::airfoil) obstacle.chord *= factor.x;
    return obstacle;
}

Obstacle dropped_body(const ToolOptions& options, bool light, Vec2 at, Vec2 box) {
    const double size = options.drop_size / 100 * box.y;
    Obstacle body{.density = density_of(light ? Weight::light : Weight::heavy)};
    // A box or a leaf starts tilted, since a level one would take long to begin tumbling.
    switch (options.drop_shape) {
    case DropShape::disc: body.radius = size / 2; break;
    case DropShape::box:
        body.shape = Shape::box, body.size = Vec2(0.9 * size), body.angle = 10;
        break;
    case DropShape::leaf:
        body.shape = Shape::ellipse, body.size = Vec2(1.7, 0.3) * size, body.angle = 25;
    }
    const Vec2 half =
        glm::min(SignedDistance(body).bounds({{0, 0}, glm::radians(body.angle)}).high, box / 2.0);
    body.at = glm::clamp(at, half, box - half);
    return body;
}

std::optional<Obstacle> with_cut(Obstacle obstacle, const Pose& pose, Cut stroke) {
    stroke = {pose.to_local(stroke.from), pose.to_local(stroke.to), stroke.radius};
    const SignedDistance sdf(obstacle);
    const double length = glm::distance(stroke.from, stroke.to);
    // March along the stroke by the signed distance, which cannot step over the body.
    for (double travelled = 0;;) {
        const Vec2 at =
            length > 0 ? glm::mix(stroke.from, stroke.to, travelled / length) : stroke.from;
        const double gap = sdf.distance(at) - 0.98 * stroke.radius;
        if (gap < 0) break;
        if (travelled >= length) return std::nullopt;
        travelled = std::min(travelled + std::max(gap, stroke.radius / 8), length);
    }
    // A slow pointer sends many short pieces, and each cut costs the solver time.
    Cut* const last = obstacle.cuts.empty() ? nullptr : &obstacle.cuts.back();
    if (last && last->radius == stroke.radius && last->to == stroke.from &&
        glm::distance(last->from, last->to) + length < stroke.radius / 2)
        last->to = stroke.to;
    else
        obstacle.cuts.push_back(stroke);
    return obstacle;
}

bool has_material_left(const Obstacle& obstacle, double min_width) {
    const SignedDistance sdf(obstacle);
    // However thin a wall is, it stands wherever its path is not cut.
    if (obstacle.shape == Shape::wall && obstacle.thickness < 2 * min_width) {
        Obstacle thicker = obstacle;
        thicker.thickness = 2 * min_width;
        return has_material_left(thicker, min_width);
    }
    const auto [low, high] = sdf.bounds({});
    const Vec2 half = (high - low) / 2.0;
    return contains_material(sdf, low + half, std::max(half.x, half.y), min_width);
}

std::vector<Handle> handles_of(const Object& object, const Pose& pose, double tolerance) {
    return std::visit(
        Overloaded{
            [&](const Obstacle& obstacle) { return frame_handles(obstacle, pose, tolerance); },
            [&](const Emitter& emitter) { return emitter_handles(emitter, tolerance); },
            [](const Probe& probe) -> std::vector<Handle> {
                if (!probe.to) return {{Role::body, probe.at}};
                return {{Role::start, probe.at}, {Role::end, *probe.to}};
            },
            [](const Joint& joint) -> std::vector<Handle> {
                if (joint.kind == JointKind::hinge || joint.bodies.size() > 1) return {};
                return {{Role::end, joint.at.value()}};
            }},
        object);
}

double distance_to(const Object& object, const Pose& pose, Vec2 point) {
    return std::visit(Overloaded{[&](const Obstacle& body) {
                                     return SignedDistance(body).distance(pose.to_local(point));
                                 },
                                 [&](const Emitter& emitter) {
                                     return glm::distance(point, emitter.at) - emitter.radius;
                                 },
                                 [&](const Probe& probe) {
                                     return segment_distance(point, probe.at,
                                                             probe.to.value_or(probe.at));
                                 },
                                 [&](const Joint& joint) { return joint_distance(joint, point); }},
                      object);
}

Object dragged(Object object, const Pose& pose, Handle from, Vec2 to, double tolerance) {
    const Vec2 by = to - from.at;
    const Overloaded apply{[&](Obstacle& obstacle) {
                               obstacle =
                                   resized(obstacle, pose.to_local(from.at), pose.to_local(to));
                           },
                           [&](Emitter& emitter) {
                               const double away = glm::distance(to, emitter.at);
                               if (from.role == Role::size)
                                   emitter.radius *=
                                       growth(glm::distance(from.at, emitter.at), away);
                               else if (from.role == Role::body)
                                   emitter.at += by;
                               else if (away < tolerance)
                                   emitter.velocity.reset();
                               else
                                   emitter.velocity = (to - emitter.at) / aim_seconds;
                           },
                           [&](Probe& probe) {
                               if (from.role != Role::end) probe.at += by;
                               if (from.role != Role::start && probe.to) *probe.to += by;
                           },
                           [&](Joint& joint) { joint.at = to; }};
    std::visit(apply, object);
    return object;
}

} // namespace whorl::ui
