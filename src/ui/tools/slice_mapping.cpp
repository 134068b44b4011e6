#include "ui/tools/slice_mapping.h"

#include "base/overloaded.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "scene/dimensions.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

template <class Flat>
void assign_parts(Flat& xy, Third& z, Vec3 value) {
    xy = Vec2(value.x, value.y);
    z = value.z;
}

DisplayedObject outline_of(const Obstacle& obstacle, const Pose& pose,
                           const live::SlicePlane& plane) {
    const Vec3 centre(pose.at, pose.z);
    const SignedDistance sdf(obstacle);
    const Vec3 half(sdf.bounds({{0, 0}, pose.angle}).high, sdf.half_depth());
    const bool rotates = plane.axis() == 2;
    const Obstacle outline{
        .shape = obstacle.shape == Shape::sphere ? Shape::circle : Shape::box,
        .at = plane.point_in_plane(centre),
        .radius = obstacle.radius,
        .size = rotates ? 2.0 * sdf.bounds({}).high
                        : 2.0 * Vec2(half[plane.box_axis(0)], half[plane.box_axis(1)])};
    const double height = plane.height_of(centre);
    return {outline, {*outline.at, rotates ? pose.angle : 0}, obstacle,
            height,  std::abs(height) < half[plane.axis()],   rotates};
}

DisplayedObject outline_of(const Emitter& emitter, const Pose& /*unused*/,
                           const live::SlicePlane& plane) {
    const Vec3 at = position_3d(emitter.at, emitter.z.at);
    Emitter outline = emitter;
    outline.at = plane.point_in_plane(at);
    if (emitter.velocity)
        outline.velocity = plane.vector_in_plane(vector_3d(*emitter.velocity, emitter.z.velocity));
    const double height = plane.height_of(at);
    return {
        outline, {}, emitter, height, std::abs(height) < std::max(emitter.radius, plane.grid().h)};
}

DisplayedObject outline_of(const Probe& probe, const Pose& /*unused*/,
                           const live::SlicePlane& plane) {
    const Vec3 at = position_3d(probe.at, probe.z.at);
    const Vec3 to = probe.to ? position_3d(*probe.to, probe.z.to) : at;
    Probe outline = probe;
    outline.at = plane.point_in_plane(at);
    if (probe.to) outline.to = plane.point_in_plane(to);
    const Vec2 ends(plane.height_of(at), plane.height_of(to));
    const double height = (ends.x + ends.y) / 2;
    return {outline,
            {},
            probe,
            height,
            std::abs(height) < std::abs(ends.x - ends.y) / 2 + plane.grid().h};
}

DisplayedObject outline_of(const Joint& joint, const Pose& pose,
                           const live::SlicePlane& /*unused*/) {
    return {joint, pose};
}

Obstacle stretched_by(Obstacle original, Vec2 factor, const live::SlicePlane& plane) {
    Vec3 by(1);
    by[plane.box_axis(0)] = factor.x;
    by[plane.box_axis(1)] = factor.y;
    // Seen from the side, a rotated box's outline depends on both its width and its height.
    if (plane.axis() < 2 && (original.angle != 0 || original.spin != 0))
        by[plane.axis()] = by[1 - plane.axis()];
    assign_parts(original.size, original.z.size, by * size_3d(original.size, original.z.size));
    return original;
}

} // namespace

Object with_z(Object object) {
    const Overloaded fill{
        [](Obstacle& body) {
            const Pose pose = pose_of(body);
            assign_parts(body.at, body.z.at, {pose.at, pose.z});
            body.z.velocity = body.z.velocity.value_or(0);
            if (mesh_of(body) && !body.z.size)
                assign_parts(body.size, body.z.size, mesh_of(body)->size());
            if (body.shape == Shape::box) body.z.size = size_3d(body.size, body.z.size).z;
        },
        [](Emitter& emitter) { emitter.z.at = position_3d(emitter.at, emitter.z.at).z; },
        [](Joint&) {}, [](Probe& probe) { probe.z.at = position_3d(probe.at, probe.z.at).z; }};
    std::visit(fill, object);
    return object;
}

DisplayedObject to_slice(const Object& object, const Pose& pose, const live::SlicePlane& plane) {
    return std::visit([&](const auto& one) { return outline_of(one, pose, plane); }, object);
}

Object from_slice(const DisplayedObject& before, const Object& outline,
                  const live::SlicePlane& plane) {
    const auto slide = [&](auto& xy, Third& z, Vec2 from, Vec2 to) {
        assign_parts(xy, z, plane.point_in_box(to, plane.height_of(position_3d(from, z))));
    };
    const Overloaded restore{
        [&](Obstacle& body) {
            const auto& now = std::get<Obstacle>(outline);
            body.radius = now.radius;
            if (const Mesh* const mesh = mesh_of(body);
                mesh && now.size != std::get<Obstacle>(before.object).size)
                assign_parts(body.size, body.z.size,
                             mesh->size() * (mesh_scale(body) * glm::length(now.size) /
                                             glm::length(std::get<Obstacle>(before.object).size)));
            if (body.shape == Shape::box)
                body = stretched_by(body, now.size / std::get<Obstacle>(before.object).size, plane);
        },
        [&](Emitter& emitter) {
            const auto& now = std::get<Emitter>(outline);
            const Vec3 was = vector_3d(emitter.velocity.value_or(Vec2(0, 0)), emitter.z.velocity);
            slide(emitter.at, emitter.z.at, emitter.at, now.at);
            emitter.radius = now.radius;
            emitter.velocity.reset(), emitter.z.velocity.reset();
            if (now.velocity)
                assign_parts(emitter.velocity, emitter.z.velocity,
                             plane.vector_in_box(*now.velocity, was[plane.axis()]));
        },
        [](Joint&) {},
        [&](Probe& probe) {
            const auto& now = std::get<Probe>(outline);
            slide(probe.at, probe.z.at, probe.at, now.at);
            if (probe.to) slide(probe.to, probe.z.to, *probe.to, *now.to);
        }};
    Object original = before.original;
    std::visit(restore, original);
    return original;
}

Object to_3d(Object drawn, const live::SlicePlane& plane) {
    const Overloaded raise{
        [&](Obstacle& body) {
            assign_parts(body.at, body.z.at, plane.point_in_box(pose_of(body).at));
            if (body.shape == Shape::circle) body.shape = Shape::sphere;
            if (body.shape != Shape::box) return;
            Vec3 size(std::min(body.size.x, body.size.y));
            for (int own = 0; own < 2; ++own) size[plane.box_axis(own)] = body.size[own];
            assign_parts(body.size, body.z.size, size);
        },
        [&](Emitter& emitter) {
            assign_parts(emitter.at, emitter.z.at, plane.point_in_box(emitter.at));
            if (emitter.velocity)
                assign_parts(emitter.velocity, emitter.z.velocity,
                             plane.vector_in_box(*emitter.velocity));
        },
        [](Joint&) {},
        [&](Probe& probe) {
            assign_parts(probe.at, probe.z.at, plane.point_in_box(probe.at));
            if (probe.to) assign_parts(probe.to, probe.z.to, plane.point_in_box(*probe.to));
        }};
    std::visit(raise, drawn);
    return drawn;
}

Stir to_3d(Stir drawn, const live::SlicePlane& plane) {
    assign_parts(drawn.from, drawn.z.from, plane.point_in_box(drawn.from));
    assign_parts(drawn.to, drawn.z.to, plane.point_in_box(drawn.to));
    return drawn;
}

} // namespace whorl::ui
