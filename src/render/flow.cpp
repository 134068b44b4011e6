#include "render/flow.h"

#include "base/quantities.h"
#include "geometry/image.h"
#include "geometry/mesh.h"
#include "scene/dimensions.h"

#include <glm/trigonometric.hpp>

namespace whorl::render {
namespace {

std::optional<Volume> volume_of(const live::Snapshot& snapshot) {
    if (!snapshot.plane) return std::nullopt;
    const live::SlicePlane& plane = *snapshot.plane;
    const auto three = [&](std::array<Quantity, 3> quantities) {
        return std::array{snapshot.volume(quantities[0]), snapshot.volume(quantities[1]),
                          snapshot.volume(quantities[2])};
    };
    using enum Quantity;
    Volume volume{.box = plane.grid().extent(),
                  .ink = three({red, green, blue}),
                  .corner = plane.point_in_box({0, 0}),
                  .across = plane.vector_in_box({snapshot.box.x, 0}),
                  .along = plane.vector_in_box({0, snapshot.box.y}),
                  .dark_ink = snapshot.volume(dark_ink),
                  .absorbance = three({absorbance_red, absorbance_green, absorbance_blue}),
                  .fuel = snapshot.volume(fuel),
                  .temperature = snapshot.volume(temperature),
                  .velocity = three(parts::centred)};
    for (const auto& [index, obstacle, pose] : snapshot.solids) {
        if (const Mesh* const mesh = mesh_of(obstacle)) {
            const Mesh::Voxels& voxels = mesh->voxels();
            volume.solids.push_back({{pose.at, pose.z},
                                     Vec3(voxels.counts) * (voxels.side * mesh_scale(obstacle) / 2),
                                     pose.angle,
                                     false,
                                     obstacle.file.image->mesh});
            continue;
        }
        const bool is_sphere = obstacle.shape == Shape::sphere;
        volume.solids.push_back(
            {{pose.at, pose.z},
             is_sphere ? Vec3(obstacle.radius) : size_3d(obstacle.size, obstacle.z.size) / 2.0,
             pose.angle,
             is_sphere});
    }
    return volume;
}

} // namespace

Pose Flow::pose(std::size_t index) const {
    if (index >= bodies.size()) return pose_of(obstacles[index]);
    const BodyReadout& body = bodies[index];
    return {body.at + Vec2(body.u, body.v) * lead, glm::radians(body.turn + body.spin * lead)};
}

Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead) {
    return {.field = [&snapshot](Quantity quantity) { return snapshot.view(quantity); },
            .serial = serial,
            .box = snapshot.box,
            .periodic = snapshot.periodic,
            .time = snapshot.readouts.time,
            .lead = lead,
            .step = snapshot.time_step,
            .edges = snapshot.edges,
            .obstacles = snapshot.obstacles,
            .bodies = snapshot.plane ? std::span<const BodyReadout>() : snapshot.readouts.bodies,
            .appearance = snapshot.appearance,
            .texture = [&snapshot](Quantity quantity) { return snapshot.texture(quantity); },
            .volume = volume_of(snapshot),
            .joints = snapshot.joints,
            .particles = snapshot.particles};
}

std::vector<Quantity> coloured_fields(const DisplaySettings& display) {
    using enum Quantity;
    switch (display.view) {
    case View::ink: return {red, green, blue};
    case View::divergence: return {divergence};
    case View::pressure: return {pressure};
    case View::curl: return {curl};
    case View::residual: return {residual};
    case View::temperature: return {temperature};
    case View::mean: return {mean_u, mean_v};
    case View::rms: return {rms_u, rms_v};
    case View::velocity:
    case View::particles:
    case View::streaks: return {centred_u, centred_v};
    case View::hodge: break;
    }
    if (display.part == HodgePart::gradient) return {gradient_u, gradient_v};
    return {raw_u, raw_v};
}

std::vector<Quantity> fields_of(View view) {
    using enum Quantity;
    if (view == View::ink) return {red, green, blue, centred_u, centred_v};
    if (view == View::hodge) return {raw_u, raw_v, gradient_u, gradient_v};
    return coloured_fields({.view = view});
}

std::vector<Quantity> fields_of(const DisplaySettings& display) {
    std::vector<Quantity> fields = fields_of(display.view);
    if (display.tracers > 0 || display.streamlines)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

std::vector<Quantity> cpu_fields_of(const DisplaySettings& display) {
    std::vector<Quantity> fields;
    if (display.view == View::hodge) fields = fields_of(display.view);
    if (display.tracers > 0 || display.streamlines || display.view == View::streaks)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

} // namespace whorl::render
