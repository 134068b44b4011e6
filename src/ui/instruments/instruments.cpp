#include "ui/instruments/instruments.h"

#include "core/edges.h"
#include "core/space.h"
#include "lab/published.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {
namespace {

std::optional<render::Space> space_of(const live::Snapshot& snapshot) {
    if (!snapshot.sheet) return std::nullopt;
    const live::Sheet& sheet = *snapshot.sheet;
    render::Space space{.box = sheet.grid().extent(),
                        .ink = {snapshot.volume(0), snapshot.volume(1), snapshot.volume(2)},
                        .corner = sheet.place({0, 0}),
                        .across = sheet.vector({snapshot.box.x, 0}),
                        .along = sheet.vector({0, snapshot.box.y})};
    for (const auto& [index, obstacle, pose] : snapshot.solids) {
        const bool round = obstacle.shape == Shape::sphere;
        space.solids.push_back(
            {{pose.at, pose.z},
             round ? Vec3(obstacle.radius) : whorl::size_of(obstacle.size, obstacle.z.size) / 2.0,
             pose.turn,
             round});
    }
    return space;
}

} // namespace

Instruments::Instruments(const Scene& scene)
    : forces(scene.measure.speed ||
             (!is_3d(scene) && scene.obstacles.size() == 1 && has_edge(scene, EdgeKind::inflow))) {}

const Gauge& Instruments::gauge_of(std::size_t probe, const Scene& scene) const {
    const auto reading = [](double Sample::*member) -> const Gauge& {
        return *std::find_if(gauges.begin(), gauges.end(),
                             [&](const Gauge& gauge) { return gauge.member == member; });
    };
    if (picked.contains(probe)) return gauges.at(picked.at(probe));
    for (const lab::PublishedProfile& profile : lab::published_profiles(scene))
        if (profile.probe == probe) return reading(profile.quantity);
    if (scene.view == View::temperature) return reading(&Sample::temperature);
    if (scene.view == View::pressure) return reading(&Sample::pressure);
    const Probe& place = scene.probes.at(probe);
    if (!place.to) return reading(nullptr);
    const Vec2 span = glm::abs(*place.to - place.at);
    return reading(span.y > span.x ? &Sample::u : &Sample::v); // The flow through the line.
}

render::Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead) {
    return {.field = [&snapshot](Quantity quantity) { return snapshot.view(quantity); },
            .serial = serial,
            .box = snapshot.box,
            .periodic = snapshot.periodic,
            .time = snapshot.readouts.time,
            .lead = lead,
            .step = snapshot.time_step,
            .edges = snapshot.edges,
            .obstacles = snapshot.obstacles,
            .bodies = snapshot.sheet ? std::span<const BodyReadout>() : snapshot.readouts.bodies,
            .background = snapshot.background,
            .texture = [&snapshot](Quantity quantity) { return snapshot.texture(quantity); },
            .space = space_of(snapshot)};
}

} // namespace whorl::ui
