#include "method/bodies/coefficients.h"

#include "geometry/clipping.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/kinematics.h"
#include "scene/methods.h"
#include "scene/scales.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

namespace whorl {
namespace {

/// A body that is no thicker than this fraction of its length is a flat plate.
constexpr double plate_thickness = 1.000001e-3;

/// The box to which a body is clipped before it is measured.
struct ClipBox {
    Vec3 low;
    Vec3 high;

    [[nodiscard]] Bounds section(int first = 0, int second = 1) const {
        return {{low[first], low[second]}, {high[first], high[second]}};
    }
};

/// The domain, shifted along each periodic axis so that it is centred on the body's `middle`.
ClipBox clip_box(Vec3 middle, const Scene& scene) {
    const Vec3 size = velocity_grid(scene).extent();
    Vec3 low(0);
    for (int axis = 0; axis < 3; ++axis)
        if (all_edges(scene).at(std::size_t{2} * axis)->kind == EdgeKind::periodic)
            low[axis] = middle[axis] - size[axis] / 2;
    return {low, low + size};
}

/// The unit vector along a flat plate, or nothing if the body is not one.
std::optional<Vec2> plate_direction(const SignedDistance& sdf, const Pose& pose) {
    const auto furthest_from = [&](Vec2 point) {
        return std::ranges::max(sdf.path(), {},
                                [&](Vec2 other) { return squared_length(other - point); });
    };
    const Vec2 tip = furthest_from(sdf.path().front());
    const Vec2 diagonal = furthest_from(tip) - tip;
    if (diagonal == Vec2(0)) return std::nullopt;
    // Prefer the long side of a thin box to its diagonal, which is slightly askew.
    Vec2 along = diagonal;
    for (std::size_t i = 1; i < sdf.path().size(); ++i)
        if (const Vec2 side = sdf.path()[i] - sdf.path()[i - 1];
            squared_length(side) > 0.99 * squared_length(diagonal))
            along = side;
    const auto [low, high] = sdf.bounds({{0, 0}, -std::atan2(along.y, along.x)});
    if (high.y - low.y > plate_thickness * (high.x - low.x)) return std::nullopt;
    return Pose{{0, 0}, pose.angle}.to_world(glm::normalize(along));
}

double length_in_2d(const Obstacle& obstacle, const SignedDistance& sdf, const Pose& pose,
                    Vec2 heading, const Bounds& box) {
    const auto extent = [&](Vec2 direction) { return extent_within(sdf, pose, direction, box); };
    if (obstacle.shape == Shape::airfoil) {
        const std::array chord{Vec2(-obstacle.chord / 2, 0), Vec2(obstacle.chord / 2, 0)};
        const double length = length_within(chord, pose, box);
        return length > 0 ? length : extent(perpendicular(heading));
    }
    if (obstacle.shape == Shape::wall) {
        // A wall that is shorter than it is thick uses its thickness.
        const double length = length_within(sdf.path(), pose, box);
        if (length > obstacle.thickness) return length;
        return std::max(length, std::min(obstacle.thickness, extent(perpendicular(heading))));
    }
    return extent(plate_direction(sdf, pose).value_or(perpendicular(heading)));
}

/// The frontal area of a box, which is a prism along z, seen along `heading`.
double area_of_prism(const SignedDistance& sdf, const Pose& pose, Vec3 heading,
                     const ClipBox& clip) {
    const double depth = std::min(pose.z + sdf.half_depth(), clip.high.z) -
                         std::max(pose.z - sdf.half_depth(), clip.low.z);
    if (depth <= 0) return 0;
    const double ends = std::abs(heading.z) * area_within(sdf.path(), pose, clip.section());
    const double flat = glm::length(Vec2(heading));
    if (flat == 0) return ends;
    const Vec2 across = perpendicular(Vec2(heading) / flat);
    return ends + flat * depth * extent_within(sdf, pose, across, clip.section());
}

/// The frontal area of a sphere, by the midpoint rule over slices of equal latitude. The slices are
/// normal to the axis with the smallest component of the stream, and that component is ignored.
double area_of_sphere(Vec3 centre, double radius, Vec3 heading, const ClipBox& clip) {
    const Vec3 low = glm::clamp((clip.low - centre) / radius, -1.0, 1.0);
    const Vec3 high = glm::clamp((clip.high - centre) / radius, -1.0, 1.0);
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
        const double slice_radius = radius * std::cos(start + (slice + 0.5) * angle);
        area += slice_radius * angle *
                extent_within({centre[first], centre[second]}, slice_radius, across,
                              clip.section(first, second));
    }
    return area;
}

/// The direction along which the area is projected: a flat plate's normal, or else the stream's.
Vec3 projection_direction(const Obstacle& obstacle, const SignedDistance& sdf, const Pose& pose,
                          Vec3 heading) {
    if (obstacle.shape == Shape::sphere) return heading;
    if (const std::optional<Vec2> along = plate_direction(sdf, pose))
        return {perpendicular(*along), 0};
    const double side = std::min(obstacle.size.x, obstacle.size.y);
    return 2 * sdf.half_depth() <= plate_thickness * side ? Vec3(0, 0, 1) : heading;
}

/// The span of a body that reaches to within half a cell of two opposite sides of the box, along an
/// axis normal to the direction of projection.
std::optional<double> span_of(const SignedDistance& sdf, const Pose& pose, Vec3 view_axis,
                              const ClipBox& clip, double h) {
    const Bounds flat = sdf.bounds(pose);
    const Vec3 low(flat.low, pose.z - sdf.half_depth());
    const Vec3 high(flat.high, pose.z + sdf.half_depth());
    for (const int axis : {2, 1, 0})
        if (std::abs(view_axis[axis]) < 1e-9 && low[axis] <= clip.low[axis] + h / 2 &&
            high[axis] >= clip.high[axis] - h / 2)
            return std::min(high[axis], clip.high[axis]) - std::max(low[axis], clip.low[axis]);
    return std::nullopt;
}

/// The reference length and area of a body's force coefficients. In 2D the area is per unit depth.
struct ReferenceSize {
    double length = 0;
    double area = 0;
};

/// Measures the part of a body that is inside the box, and at most one period of a periodic axis.
///
/// The area is the frontal area seen along `stream`, or along x if that is zero. An airfoil, a wall
/// and any other flat plate use their length instead, at any angle. A body that spans a 3D box has
/// the same length as in 2D. A mesh is not clipped, and has the length of a sphere with its frontal
/// area. `measure.length` overrides the length, and the area follows from it.
ReferenceSize reference_size(const Obstacle& obstacle, const Pose& pose, Vec3 stream,
                             const Scene& scene) {
    const std::optional<double> given = scene.measure.length;
    if (given && !is_3d(scene)) return {*given, *given};
    const SignedDistance sdf(obstacle);
    const Bounds flat = sdf.bounds(pose);
    const ClipBox clip = clip_box({(flat.low + flat.high) / 2.0, pose.z}, scene);
    const Vec3 heading = glm::length(stream) > 0 ? glm::normalize(stream) : Vec3(1, 0, 0);
    if (!is_3d(scene)) {
        const double length = length_in_2d(obstacle, sdf, pose, Vec2(heading), clip.section());
        return {length, length};
    }
    if (const Mesh* const mesh = mesh_of(obstacle)) {
        const Vec3 local(Pose{.angle = pose.angle}.to_local(heading), heading.z);
        const double area = std::pow(mesh_scale(obstacle), 2) * mesh->frontal_area(local);
        const double length = given.value_or(std::sqrt(area / (std::numbers::pi / 4)));
        return {length, std::numbers::pi / 4 * length * length};
    }
    const bool is_sphere = obstacle.shape == Shape::sphere;
    const Vec3 view_axis = projection_direction(obstacle, sdf, pose, heading);
    const double area = is_sphere
                            ? area_of_sphere({pose.at, pose.z}, obstacle.radius, view_axis, clip)
                            : area_of_prism(sdf, pose, view_axis, clip);
    if (const auto span = span_of(sdf, pose, view_axis, clip, velocity_grid(scene).h);
        span && *span > 0)
        return given ? ReferenceSize{*given, *given * *span} : ReferenceSize{area / *span, area};
    const double per_square = is_sphere ? std::numbers::pi / 4 : 1;
    if (given) return {*given, per_square * *given * *given};
    return {std::sqrt(area / per_square), area};
}

/// The error falls with the number of cells in the boundary layer, whose thickness is about L /
/// √Re. The two terms were fitted to the largest errors of circles, boxes, ellipses, airfoils and
/// spheres with the Runge-Kutta step. The split step is of first order.
double likely_drag_error(const BodyReadout& body, const Scene& scene) {
    if (body.reynolds == 0) return 1;
    const double layer = body.cells / std::sqrt(std::max(body.reynolds, 36.0));
    return std::min(
        std::max((uses_runge_kutta(scene) ? 0.04 : 0.25) / layer, 0.05 / (layer * layer)), 1.0);
}

double nusselt_number(const BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    if (!obstacle.temperature) return 0;
    const double conducted =
        scene.heat.diffusion * body.wetted_area *
        (*obstacle.temperature - reference_temperature(scene, *obstacle.temperature));
    return conducted != 0 ? body.heat_flow * body.reference_length / conducted : 0;
}

/// The fluid's clockwise torque, about the quarter chord of an airfoil and the centre of any other
/// body.
double pitching_moment(const BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec3 force = wind_axes(scene) * Vec3(body.drag, body.lift, body.side);
    const double ahead = obstacle.shape == Shape::airfoil ? obstacle.chord / 4 : 0;
    const Vec2 to_centre = Pose{.angle = glm::radians(body.turn)}.to_world({ahead, 0});
    return -(body.torque + cross(to_centre, Vec2(force)));
}

/// A body whose velocity varies, such as one on a spring, is referred to the stream alone, as is
/// usual. In still fluid it is referred to its present velocity.
Vec3 relative_free_stream(const BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec3 stream = free_stream(scene);
    if (!obstacle.density && !has_motion_formula(obstacle))
        return stream - vector_3d(obstacle.velocity, obstacle.z.velocity);
    return stream != Vec3(0) ? stream : -Vec3(body.u, body.v, body.w);
}

} // namespace

void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec3 stream = relative_free_stream(body, obstacle, scene);
    const double speed = scene.measure.speed.value_or(glm::length(stream));
    const auto [length, area] =
        reference_size(obstacle, {body.at, glm::radians(body.turn), body.z}, stream, scene);
    body.reference_length = length;
    body.reference_speed = speed;
    body.cells = length / velocity_grid(scene).h;
    body.nusselt = nusselt_number(body, obstacle, scene);
    if (!(speed * length > 1e-12)) return;
    const auto coefficient = [scale = speed * speed * area](double force) {
        return 2 * force / scale;
    };
    body.cd = coefficient(body.drag), body.cl = coefficient(body.lift);
    body.cd_pressure = coefficient(body.pressure_drag);
    body.cd_friction = coefficient(body.friction_drag);
    body.mean_cd = coefficient(body.mean_drag), body.mean_cl = coefficient(body.mean_lift);
    body.rms_cd = coefficient(body.rms_drag), body.rms_cl = coefficient(body.rms_lift);
    body.cm = coefficient(pitching_moment(body, obstacle, scene)) / length;
    body.strouhal = body.frequency * length / speed;
    if (scene.fluid.viscosity > 1e-30) body.reynolds = speed * length / scene.fluid.viscosity;
    body.drag_error = likely_drag_error(body, scene);
}

} // namespace whorl
