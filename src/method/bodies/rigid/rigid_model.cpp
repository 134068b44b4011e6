#include "method/bodies/rigid/rigid_model.h"

#include "scene/joint_defaults.h"
#include "scene/methods.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

MassProperties positive_mass_of(const SignedDistance& sdf, double cell) {
    MassProperties mass = mass_properties_of(sdf);
    const double width = min_mass_width * cell;
    if (mass.area < width * width) {
        // Next to nothing is left of the shape, so it becomes a rod across its bounds.
        const auto [low, high] = sdf.bounds({});
        const double length = std::max(glm::length(high - low), width);
        mass = {length * width, (low + high) / 2.0, length * length * length * width / 12};
    }
    mass.inertia = std::max(mass.inertia, mass.area * width * width / 8);
    return mass;
}

SignedDistance thickened_shape_of(const Obstacle& obstacle, double cell) {
    if (obstacle.shape != Shape::wall || obstacle.thickness >= min_mass_width * cell)
        return SignedDistance(obstacle);
    Obstacle wall = obstacle;
    wall.thickness = min_mass_width * cell;
    return SignedDistance(wall);
}

std::shared_ptr<const RigidShape> rigid_shape_of(const Obstacle& obstacle, double cell,
                                                 std::span<const RigidPart> known,
                                                 std::size_t likely) {
    const SignedDistance sdf = thickened_shape_of(obstacle, cell);
    const bool needs_mass = obstacle.density.has_value();
    for (std::size_t k = 0; k < known.size(); ++k) {
        const auto& shape = known[(likely + k) % known.size()].shape;
        if (shape && shape->cell == cell && shape->has_mass == needs_mass && shape->sdf == sdf)
            return shape;
    }
    return std::make_shared<const RigidShape>(sdf, cell, needs_mass);
}

RigidPart rigid_part_of(const Obstacle& obstacle, std::shared_ptr<const RigidShape> shape) {
    const Freedom free = freedom_of(obstacle);
    return {.shape = std::move(shape),
            .density = obstacle.density.value_or(0),
            .freedom = Generalised(free.x, free.y, free.turn),
            .start = pose_of(obstacle).at,
            .spring = obstacle.spring,
            .damping = obstacle.damping,
            .friction = obstacle.friction,
            .bounce = obstacle.bounce,
            .overlapped_walls = {},
            .hinged_to = {}};
}

RigidJoint rigid_joint_of(const Joint& given, const Scene& scene, const RigidModel& model) {
    const Joint joint = with_defaults(given, scene.obstacles, model.size * Vec2(model.periodic));
    const bool to_box = joint.bodies.size() == 1;
    const bool is_hinge = joint.kind == JointKind::hinge;
    const Pose a = pose_of(scene.obstacles[joint.bodies.front()]);
    const Pose b = to_box ? Pose{} : pose_of(scene.obstacles[joint.bodies.back()]);
    // A rope with no length has no direction, and holds as a hinge does.
    const double length = *joint.length;
    const bool is_rope = joint.kind == JointKind::rope;
    return {.kind = is_rope && length == 0 ? JointKind::hinge : joint.kind,
            .a = static_cast<std::size_t>(joint.bodies.front()),
            .b = to_box ? model.box() : static_cast<std::size_t>(joint.bodies.back()),
            .anchor_a = a.to_local(*joint.from),
            .anchor_b = b.to_local(*joint.at),
            .length = length,
            .angle = b.angle - a.angle,
            .stiffness = is_rope ? 0 : joint.stiffness.value_or(is_hinge ? 0 : 1),
            .damping = is_rope ? 0 : joint.damping};
}

/// A body that turns about a fixed axis could never get clear of a wall that it starts in, or that
/// the axis is on.
void ignore_overlapped_walls(RigidPart& part, const Pose& start, Vec2 axis,
                             const RigidModel& model) {
    const auto [low, high] = part.shape->sdf.bounds(start);
    for (const BoxWall& wall : model.walls) {
        const auto height = [&](Vec2 point) { return glm::dot(wall.normal, point) - wall.offset; };
        if (std::min(height(low), height(high)) < -model.cell / 4 || height(axis) < model.cell / 4)
            part.overlapped_walls.push_back(wall.normal);
    }
}

} // namespace

MassMatrix mass_matrix(Generalised diagonal, Vec2 arm) {
    const Vec2 coupling = Vec2(diagonal) * perpendicular(arm);
    return {Generalised(diagonal.x, 0, coupling.x), Generalised(0, diagonal.y, coupling.y),
            Generalised(coupling, diagonal.z + glm::dot(coupling, perpendicular(arm)))};
}

RigidShape::RigidShape(const SignedDistance& shape, double cell_side, bool needs_mass)
    : sdf(shape), cell(cell_side), has_mass(needs_mass),
      mass(needs_mass ? positive_mass_of(shape, cell_side) : MassProperties{}),
      collider(shape, cell_side) {}

void RigidModel::update(const Scene& scene, const Grid& grid) {
    const std::vector<RigidPart> known = std::exchange(parts, {});
    joints.clear();
    if (std::ranges::none_of(scene.obstacles,
                             [](const Obstacle& o) { return o.density.has_value(); }))
        return;
    size = grid.size();
    cell = grid.h;
    step = scene.time.step;
    periodic = {scene.edges.left.kind == EdgeKind::periodic,
                scene.edges.bottom.kind == EdgeKind::periodic};
    set_walls(scene.edges);
    for (const Obstacle& obstacle : scene.obstacles)
        parts.push_back(
            rigid_part_of(obstacle, rigid_shape_of(obstacle, cell, known, parts.size())));
    parts.emplace_back();
    for (const Joint& given : scene.joints) {
        const RigidJoint& joint = joints.emplace_back(rigid_joint_of(given, scene, *this));
        if (joint.kind != JointKind::hinge) continue;
        parts[joint.a].hinged_to.push_back(joint.b);
        parts[joint.b].hinged_to.push_back(joint.a);
        if (joint.b == box())
            ignore_overlapped_walls(parts[joint.a], pose_of(scene.obstacles[joint.a]),
                                    joint.anchor_b, *this);
    }
    for (std::size_t k = 0; k < scene.obstacles.size(); ++k)
        if (parts[k].freedom == Generalised(0, 0, 1))
            ignore_overlapped_walls(parts[k], pose_of(scene.obstacles[k]), parts[k].start, *this);
}

void RigidModel::set_walls(const Scene::Edges& edges) {
    walls.clear();
    const auto add = [&](const Edge& edge, Vec2 normal, double offset) {
        const Vec2 along = glm::abs(perpendicular(normal));
        if (edge.kind == EdgeKind::slip) walls.push_back({normal, offset});
        if (edge.kind == EdgeKind::no_slip) walls.push_back({normal, offset, edge.speed * along});
    };
    add(edges.left, {1, 0}, 0);
    add(edges.right, {-1, 0}, -size.x);
    add(edges.bottom, {0, 1}, 0);
    add(edges.top, {0, -1}, -size.y);
}

Vec2 RigidModel::nearest_image(Vec2 offset) const {
    for (int axis = 0; axis < 2; ++axis)
        if (periodic[axis]) offset[axis] -= size[axis] * std::round(offset[axis] / size[axis]);
    return offset;
}

PartState PartState::of(const RigidPart& part, const Body& body) {
    const Pose& pose = body.motion.pose;
    const Generalised place(pose.at, pose.angle);
    const Generalised velocity = body.motion.generalised_velocity();
    if (!std::isfinite(glm::dot(place, place) + glm::dot(velocity, velocity))) return {};
    const RigidFrame frame = RigidFrame::of(pose);
    return {.frame = frame,
            .angle = pose.angle,
            .freedom = body.catchup.seconds > 0 ? Generalised(0) : part.freedom,
            .arm = frame.rotate(part.shape->mass.centroid),
            .collides = !part.shape->collider.is_empty()};
}

} // namespace whorl
