#include "ui/slicing.h"

#include "base/overloaded.h"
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

Placed outline_of(const Obstacle& obstacle, const Pose& pose, const live::Sheet& sheet) {
    const Vec3 centre(pose.at, pose.z);
    const SignedDistance sdf(obstacle);
    const Vec3 half(sdf.bounds({{0, 0}, pose.angle}).high, sdf.half_depth());
    const bool turns = sheet.axis() == 2;
    const Obstacle outline{.shape = obstacle.shape == Shape::box ? Shape::box : Shape::circle,
                           .at = sheet.flat_place(centre),
                           .radius = obstacle.radius,
                           .size = turns ? obstacle.size
                                         : 2.0 * Vec2(half[sheet.along(0)], half[sheet.along(1)])};
    const double height = sheet.height_of(centre);
    return {outline, {*outline.at, turns ? pose.angle : 0}, obstacle,
            height,  std::abs(height) < half[sheet.axis()], turns};
}

Placed outline_of(const Emitter& emitter, const Pose& /*unused*/, const live::Sheet& sheet) {
    const Vec3 at = position_3d(emitter.at, emitter.z.at);
    Emitter outline = emitter;
    outline.at = sheet.flat_place(at);
    if (emitter.velocity)
        outline.velocity = sheet.flat_vector(vector_3d(*emitter.velocity, emitter.z.velocity));
    const double height = sheet.height_of(at);
    return {
        outline, {}, emitter, height, std::abs(height) < std::max(emitter.radius, sheet.grid().h)};
}

Placed outline_of(const Probe& probe, const Pose& /*unused*/, const live::Sheet& sheet) {
    const Vec3 at = position_3d(probe.at, probe.z.at);
    const Vec3 to = probe.to ? position_3d(*probe.to, probe.z.to) : at;
    Probe outline = probe;
    outline.at = sheet.flat_place(at);
    if (probe.to) outline.to = sheet.flat_place(to);
    const Vec2 ends(sheet.height_of(at), sheet.height_of(to));
    const double height = (ends.x + ends.y) / 2;
    return {outline,
            {},
            probe,
            height,
            std::abs(height) < std::abs(ends.x - ends.y) / 2 + sheet.grid().h};
}

Obstacle stretched_by(Obstacle whole, Vec2 factor, const live::Sheet& sheet) {
    Vec3 by(1);
    by[sheet.along(0)] = factor.x;
    by[sheet.along(1)] = factor.y;
    // From the side, both edges of a turned box's face count toward what is seen.
    if (sheet.axis() < 2 && (whole.angle != 0 || whole.spin != 0))
        by[sheet.axis()] = by[1 - sheet.axis()];
    assign_parts(whole.size, whole.z.size, by * size_3d(whole.size, whole.z.size));
    return whole;
}

} // namespace

Object with_thirds(Object object) {
    const Overloaded fill{[](Obstacle& body) {
                              const Pose pose = pose_of(body, 0);
                              assign_parts(body.at, body.z.at, {pose.at, pose.z});
                              body.z.velocity = body.z.velocity.value_or(0);
                              if (body.shape == Shape::box)
                                  body.z.size = size_3d(body.size, body.z.size).z;
                          },
                          [](Emitter& jet) { jet.z.at = position_3d(jet.at, jet.z.at).z; },
                          [](Probe& probe) { probe.z.at = position_3d(probe.at, probe.z.at).z; }};
    std::visit(fill, object);
    return object;
}

Placed flattened(const Object& object, const Pose& pose, const live::Sheet& sheet) {
    return std::visit([&](const auto& one) { return outline_of(one, pose, sheet); }, object);
}

Object restored(const Placed& before, const Object& outline, const live::Sheet& sheet) {
    const auto slide = [&](auto& xy, Third& z, Vec2 from, Vec2 to) {
        assign_parts(xy, z, sheet.place(to, sheet.height_of(position_3d(from, z))));
    };
    const Overloaded restore{
        [&](Obstacle& body) {
            const auto& now = std::get<Obstacle>(outline);
            body.radius = now.radius;
            if (body.shape == Shape::box)
                body = stretched_by(body, now.size / std::get<Obstacle>(before.object).size, sheet);
        },
        [&](Emitter& jet) {
            const auto& now = std::get<Emitter>(outline);
            const Vec3 was = vector_3d(jet.velocity.value_or(Vec2(0, 0)), jet.z.velocity);
            slide(jet.at, jet.z.at, jet.at, now.at);
            jet.radius = now.radius;
            jet.velocity.reset(), jet.z.velocity.reset();
            if (now.velocity)
                assign_parts(jet.velocity, jet.z.velocity,
                             sheet.vector(*now.velocity, was[sheet.axis()]));
        },
        [&](Probe& probe) {
            const auto& now = std::get<Probe>(outline);
            slide(probe.at, probe.z.at, probe.at, now.at);
            if (probe.to) slide(probe.to, probe.z.to, *probe.to, *now.to);
        }};
    Object whole = before.whole;
    std::visit(restore, whole);
    return whole;
}

Object raised(Object drawn, const live::Sheet& sheet) {
    const Overloaded raise{[&](Obstacle& body) {
                               assign_parts(body.at, body.z.at, sheet.place(pose_of(body, 0).at));
                               if (body.shape == Shape::circle) body.shape = Shape::sphere;
                               if (body.shape != Shape::box) return;
                               Vec3 size(std::min(body.size.x, body.size.y));
                               for (int own = 0; own < 2; ++own)
                                   size[sheet.along(own)] = body.size[own];
                               assign_parts(body.size, body.z.size, size);
                           },
                           [&](Emitter& jet) {
                               assign_parts(jet.at, jet.z.at, sheet.place(jet.at));
                               if (jet.velocity)
                                   assign_parts(jet.velocity, jet.z.velocity,
                                                sheet.vector(*jet.velocity));
                           },
                           [&](Probe& probe) {
                               assign_parts(probe.at, probe.z.at, sheet.place(probe.at));
                               if (probe.to)
                                   assign_parts(probe.to, probe.z.to, sheet.place(*probe.to));
                           }};
    std::visit(raise, drawn);
    return drawn;
}

Stir raised(Stir drawn, const live::Sheet& sheet) {
    assign_parts(drawn.from, drawn.z.from, sheet.place(drawn.from));
    assign_parts(drawn.to, drawn.z.to, sheet.place(drawn.to));
    return drawn;
}

} // namespace whorl::ui
