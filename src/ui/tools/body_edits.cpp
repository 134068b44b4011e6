#include "ui/tools/body_edits.h"

#include "geometry/mass_properties.h"
#include "scene/dimensions.h"
#include "scene/formulas/formulas.h"
#include "ui/tools/object_geometry.h"
#include "ui/widgets/numbers.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

using live::carried;
using live::Side;

bool joins(const Joint& joint, std::size_t body) {
    return std::ranges::count(joint.bodies, static_cast<int>(body)) > 0;
}

bool follows_formula(const Obstacle& obstacle) {
    return std::ranges::any_of(obstacle.formulas, [](const Formula& formula) {
        return formula.key == "at" || formula.key == "angle";
    });
}

Obstacle starting_at(const Obstacle& obstacle, const Pose& pose) {
    const Pose start = pose_of(obstacle);
    Obstacle result = moved(obstacle, {0, 0}, glm::degrees(pose.angle - start.angle));
    result.at = pose.at;
    result.angle = std::remainder(result.angle, 360);
    return result;
}

/// Returns the obstacles with the starting poses that `start_from` gives them. A formula cannot be
/// restarted, so if a body has one, the others start where they would be if it took them back.
std::vector<Obstacle> restarted(std::vector<Obstacle> all, std::span<const std::size_t> group,
                                std::span<const Pose> poses, std::optional<std::size_t> leader) {
    Pose now;
    Pose start;
    const auto follow = [&](std::size_t i) {
        if (follows_formula(all[i])) now = poses[i], start = pose_of(all[i]);
    };
    if (leader) follow(*leader);
    for (const std::size_t i : group) follow(i);
    for (const std::size_t i : group) {
        if (follows_formula(all[i]) || (!all[i].density && poses[i] == pose_of(all[i]))) continue;
        all[i] = all[i].density ? starting_at(all[i], {carried(poses[i].at, now, start),
                                                       poses[i].angle + start.angle - now.angle})
                                : starting_at(all[i], poses[i]);
    }
    return all;
}

/// Returns a joint with its points carried from the obstacles' starting poses in `before` to those
/// in `after`. A rope grows if it has to.
Joint restarted(Joint joint, std::span<const Obstacle> before, std::span<const Obstacle> after,
                Vec2 periods, Vec2 anchor_shift) {
    const Joint posed =
        live::posed_joint(joint, before, periods, [&](std::size_t i) { return pose_of(after[i]); });
    const bool is_in_box = joint.bodies.size() == 1;
    if (joint.kind == JointKind::hinge) {
        const bool first_is_free =
            before[static_cast<std::size_t>(joint.bodies[0])].density.has_value();
        joint.at = is_in_box || first_is_free ? posed.from : posed.at;
        return joint;
    }
    joint.from = posed.from;
    joint.at = *posed.at + (is_in_box ? anchor_shift : Vec2(0, 0));
    joint.length = posed.length;
    if (joint.kind == JointKind::rope)
        joint.length = std::max(*joint.length, glm::distance(*joint.from, *joint.at));
    return joint;
}

/// Gives a new spring a period of about 1.5 s and a little damping, whatever it carries. The fluid
/// that a body displaces stands for its added mass.
void tune_spring(Joint& spring, const Scene& scene) {
    double inverse_mass = 0;
    for (const int index : spring.bodies) {
        const Obstacle& body = scene.obstacles[static_cast<std::size_t>(index)];
        if (!body.density) continue;
        const double area = mass_properties_of(SignedDistance(body)).area;
        inverse_mass += 1 / std::max((*body.density + 1) * area, 1e-9);
    }
    constexpr double frequency = 4; // Radians a second.
    spring.stiffness = two_digits(frequency * frequency / inverse_mass);
    spring.damping = two_digits(0.05 * frequency / inverse_mass);
}

/// Returns the offset at which a copy of an obstacle lies beside it, in the box and in the fluid.
Vec2 room_beside(const live::LiveSession& live, std::size_t index) {
    const Scene& scene = live.scene();
    const Grid grid = velocity_grid(scene);
    const std::vector<Pose> poses = present_poses(live, live.edited());
    const auto [low, high] = SignedDistance(scene.obstacles[index]).bounds(poses[index]);
    const Vec2 pitch = high - low + 2 * grid.h;
    const Vec2 wrap = is_3d(scene)
                          ? Vec2(0, 0)
                          : live.snapshot().periods_toward(poses[index].at, grid.size() / 2.0);
    for (const Vec2 direction : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
        const Vec2 offset = direction * pitch;
        const Vec2 half = glm::abs(direction) * (high - low) / 2.0;
        const Vec2 at = (low + high) / 2.0 + wrap + offset;
        bool has_room = at == glm::min(glm::max(at, half), grid.size() - half);
        for (std::size_t i = 0; has_room && i < poses.size(); ++i)
            has_room =
                distance_to(scene.obstacles[i], poses[i], at) > std::min(pitch.x, pitch.y) / 4;
        if (has_room) return wrap + offset;
    }
    return wrap + Vec2(4 * grid.h);
}

} // namespace

std::string_view why_no_free_bodies(const Scene& scene) {
    if (is_3d(scene)) return "Free bodies and joints need a 2D scene.";
    if (scene.engine == Engine::gpu)
        return "Free bodies and joints need the CPU engine. F2 switches to it.";
    return "";
}

const BodyReadout* readout_of(const live::LiveSession& live, Side side, std::size_t index) {
    const std::vector<Obstacle>& obstacles = live.scene(side).obstacles;
    const live::Snapshot& snapshot = live.snapshot(side);
    const std::vector<BodyReadout>& bodies = snapshot.readouts.bodies;
    if (bodies.size() == obstacles.size()) return &bodies.at(index);
    if (snapshot.plane) return nullptr;
    // Obstacles have come or gone since the snapshot, so this one is found by its starting pose.
    const Pose start = pose_of(obstacles.at(index));
    for (std::size_t i = index; i < std::min(bodies.size(), snapshot.obstacles.size()); ++i)
        if (pose_of(snapshot.obstacles[i]) == start) return &bodies[i];
    return nullptr;
}

Pose present_pose(const live::LiveSession& live, Side side, std::size_t index) {
    const BodyReadout* const body = readout_of(live, side, index);
    return body ? live::current_pose(*body) : pose_of(live.scene(side).obstacles.at(index));
}

std::vector<Pose> present_poses(const live::LiveSession& live, Side side) {
    std::vector<Pose> poses(live.scene(side).obstacles.size());
    for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = present_pose(live, side, i);
    return poses;
}

std::vector<std::size_t> joined_bodies(const Scene& scene, std::size_t index, bool only_hinges) {
    std::vector<std::size_t> group{index};
    for (std::size_t next = 0; next < group.size(); ++next) {
        if (next > 0 && !scene.obstacles[group[next]].density) continue;
        for (const Joint& joint : scene.joints) {
            if (!joins(joint, group[next]) || (only_hinges && joint.kind != JointKind::hinge))
                continue;
            for (const int body : joint.bodies)
                if (std::ranges::count(group, static_cast<std::size_t>(body)) == 0)
                    group.push_back(static_cast<std::size_t>(body));
        }
    }
    return group;
}

void start_from(live::LiveSession& live, Side side, std::size_t index, std::span<const Pose> poses,
                Vec2 anchor_shift, std::optional<std::size_t> partner) {
    const Scene before = live.scene(side);
    const std::vector<std::size_t> group = joined_bodies(before, index);
    const std::vector<Obstacle> after = restarted(before.obstacles, group, poses, partner);
    for (const std::size_t i : group) {
        // Whole turns are left out, so that a hinge's spring is at rest in the new pose.
        const double start = pose_of(after[i]).angle;
        const double turn =
            follows_formula(after[i])
                ? glm::degrees(poses[i].angle)
                : glm::degrees(start) + std::remainder(glm::degrees(poses[i].angle - start), 360);
        live.submit(Put{after[i], i}, side);
        live.submit(Place{i, poses[i].at, turn}, side);
    }
    const Vec2 periods = Vec2(live.snapshot(side).periodic) * live.snapshot(side).box;
    for (std::size_t k = 0; k < before.joints.size(); ++k)
        if (std::ranges::any_of(group, [&](std::size_t i) { return joins(before.joints[k], i); }))
            live.submit(
                Put{restarted(before.joints[k], before.obstacles, after, periods, anchor_shift), k},
                side);
}

bool has_gravity(const Scene& scene) {
    return gravity_of(scene) != Vec3(0) ||
           std::ranges::count(scene.formulas, "forces.gravity", &Formula::key) > 0;
}

void enable_gravity(live::LiveSession& live) {
    for (const Side side : live.sides()) {
        const Scene& scene = live.scene(side);
        if (has_gravity(scene)) continue;
        if (scene.heat.expansion != 0) live.submit(Set{"heat.expansion", 0.0}, side);
        if (scene.ink.weight != 0) live.submit(Set{"ink.weight", 0.0}, side);
        // A heavy disc then sinks through the box in about two seconds.
        live.submit(Set{"forces.gravity", std::vector{0.0, -2 * scene.domain.size.y}}, side);
    }
}

void set_density(live::LiveSession& live, std::size_t index, std::optional<double> density) {
    for (const Side side : live.sides()) {
        const bool fixes = !density && live.scene(side).obstacles.at(index).density;
        if (fixes) start_from(live, side, index, present_poses(live, side));
        Obstacle body = live.scene(side).obstacles.at(index);
        if (fixes) body.velocity = {0, 0}, body.spin = 0;
        body.density = density;
        live.submit(Put{std::move(body), index}, side);
    }
    live.widen_edit();
}

void add_joint(live::LiveSession& live, Side side, JointKind kind, JointEnd from, JointEnd to) {
    live.name_edit(kind == JointKind::hinge ? "the new hinge" : "the new joint");
    const std::size_t first = from.body.value();
    const std::size_t last = to.body.value_or(first);
    // The joint is made in the periodic images that were clicked.
    const auto shift_of = [&](std::size_t body, Vec2 at) {
        return live.snapshot(side).periods_toward(present_pose(live, side, body).at, at);
    };
    const Vec2 first_shift = shift_of(first, from.at);
    const bool is_one_group = std::ranges::count(joined_bodies(live.scene(), first), last) > 0;
    const Vec2 last_shift = is_one_group ? first_shift : shift_of(last, to.at);
    const Vec2 on_first = present_pose(live, side, first).to_local(from.at - first_shift);
    const Vec2 on_last = present_pose(live, side, last).to_local(to.at - last_shift);
    for (const Side each : live.sides()) {
        const Scene& scene = live.scene(each);
        const std::vector<Pose> present = present_poses(live, each);
        const auto restart = [&](std::size_t body, Vec2 shift) {
            std::vector<Pose> poses = present;
            for (Pose& pose : poses) pose.at += shift;
            start_from(live, each, body, poses, shift,
                       to.body ? std::optional(first + last - body) : std::nullopt);
        };
        Joint joint{kind, {static_cast<int>(first)}, to.at};
        if (to.body) joint.bodies.push_back(static_cast<int>(last));
        restart(first, first_shift);
        if (!is_one_group) restart(last, last_shift);
        if (!scene.obstacles[first].density && !scene.obstacles[last].density) {
            Obstacle freed = scene.obstacles[first];
            freed.density = density_of(Weight::heavy);
            live.submit(Put{std::move(freed), first}, each);
        }
        if (to.body) joint.at = pose_of(scene.obstacles[last]).to_world(on_last);
        if (kind != JointKind::hinge) {
            joint.from = pose_of(scene.obstacles[first]).to_world(on_first);
            joint.length = glm::distance(from.at, to.at);
        }
        if (kind == JointKind::spring) tune_spring(joint, scene);
        live.submit(Put{std::move(joint)}, each);
    }
}

void duplicate_obstacle(live::LiveSession& live, std::size_t index) {
    const Vec2 offset = room_beside(live, index);
    const Pose pose = present_pose(live, live.edited(), index);
    Obstacle copy = starting_at(live.scene().obstacles.at(index), {pose.at + offset, pose.angle});
    if (is_3d(live.scene())) copy.z.at = pose.z;
    // A formula goes on from the start, so the copy's is the original's plus the offset.
    if (const Obstacle& original = live.scene().obstacles[index]; follows_formula(original)) {
        copy = moved(original, offset, 0);
        shift_formulas(copy);
    }
    live.submit(Put{std::move(copy)});
}

void remove_object(live::LiveSession& live, ObjectKind kind, std::size_t index) {
    const bool frees =
        kind == ObjectKind::joint ||
        (kind == ObjectKind::obstacle && (live.scene().obstacles.at(index).density ||
                                          joined_bodies(live.scene(), index).size() > 1));
    live.submit(Remove{kind, index});
    if (frees) live.widen_edit();
}

} // namespace whorl::ui
