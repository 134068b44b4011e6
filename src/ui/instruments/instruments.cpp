#include "ui/instruments/instruments.h"

#include "core/edges.h"
#include "lab/published.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {

Instruments::Instruments(const Scene& scene)
    : forces(scene.measure.speed ||
             (scene.obstacles.size() == 1 && has_edge(scene, EdgeKind::inflow))) {}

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
            .bodies = snapshot.readouts.bodies,
            .background = snapshot.background,
            .texture = [&snapshot](Quantity quantity) { return snapshot.texture(quantity); }};
}

} // namespace whorl::ui
