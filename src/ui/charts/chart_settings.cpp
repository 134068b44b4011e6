#include "ui/charts/chart_settings.h"

#include "analysis/published.h"
#include "method/bodies/coefficients.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "ui/state/wind_tunnel.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {

ChartSettings::ChartSettings(const Scene& scene)
    : forces(scene.measure.speed || is_wind_tunnel(scene) ||
             (!is_3d(scene) && scene.obstacles.size() == 1 && has_edge(scene, EdgeKind::inflow))) {
    if (!is_wind_tunnel(scene)) return;
    const bool has_cylinder = !scene.obstacles.empty() && scene.obstacles[0].shape == Shape::circle;
    second_quantity = has_cylinder ? BodyQuantity::drag_curve : BodyQuantity::surface_pressure;
}

const ProbeQuantity& ChartSettings::quantity_of(std::size_t probe, const Scene& scene) const {
    const auto reading = [](double Sample::* member) -> const ProbeQuantity& {
        return *std::find_if(
            probe_quantities.begin(), probe_quantities.end(),
            [&](const ProbeQuantity& quantity) { return quantity.member == member; });
    };
    if (picked.contains(probe)) return probe_quantities.at(picked.at(probe));
    for (const analysis::PublishedProfile& profile : analysis::published_profiles(scene))
        if (profile.probe == probe) return reading(profile.quantity);
    if (scene.view == View::temperature) return reading(&Sample::temperature);
    if (scene.view == View::pressure) return reading(&Sample::pressure);
    const Probe& line = scene.probes.at(probe);
    if (!line.to) return reading(nullptr);
    const Vec2 span = glm::abs(*line.to - line.at);
    return reading(span.y > span.x ? &Sample::u : &Sample::v); // The flow through the line.
}

double ChartSettings::speed_times_length(const Scene& scene, const Readouts& now) const {
    if ((!forces && !is_wind_tunnel(scene)) || now.bodies.empty() ||
        now.bodies.size() != scene.obstacles.size())
        return 0;
    const std::size_t index = std::min(body, now.bodies.size() - 1);
    Scene unit = scene;
    unit.fluid.viscosity = 1;
    BodyReadout reading = now.bodies[index];
    add_coefficients(reading, scene.obstacles[index], unit);
    return reading.reynolds;
}

} // namespace whorl::ui
