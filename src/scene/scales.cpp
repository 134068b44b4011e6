#include "scene/scales.h"

#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace whorl {

Vec3 free_stream(const Scene& scene) {
    if (has_edge(scene, EdgeKind::far_field) && stream_of(scene) != Vec3(0))
        return stream_of(scene);
    for (int side = 0; side < std::ssize(side_names); ++side) {
        const Edge& edge = *all_edges(scene).at(side);
        if (edge.kind != EdgeKind::inflow || edge.speed == 0) continue;
        Vec3 inflow(0);
        inflow[side / 2] = edge.speed * (side % 2 == 0 ? 1 : -1);
        for (int axis = 0; axis < 3; ++axis)
            if (is_parabolic_along(scene, side, axis)) inflow *= 2.0 / 3;
        return inflow;
    }
    if (wind_of(scene) != Vec3(0)) return wind_of(scene);
    return uniform_start_velocity(scene);
}

Vec3 uniform_start_velocity(const Scene& scene) {
    Vec3 drift(0);
    for (const Start& start : scene.starts)
        if (start.shape == Pattern::everywhere)
            drift += vector_3d(start.velocity, start.z.velocity);
    return drift;
}

glm::dmat3 wind_axes(const Scene& scene) {
    if (!has_edge(scene, EdgeKind::far_field) || stream_of(scene) == Vec3(0)) return glm::dmat3(1);
    const Vec3 drag = glm::normalize(stream_of(scene));
    const Vec3 up = Vec3(0, 1, 0) - drag.y * drag;
    const Vec3 lift = glm::length(up) > 1e-6 ? glm::normalize(up) : Vec3(-drag.y, 0, 0);
    return {drag, lift, glm::cross(drag, lift)};
}

double flow_through_time(const Scene& scene) {
    const Vec3 rates = glm::abs(free_stream(scene)) / velocity_grid(scene).extent();
    const double rate = std::max({rates.x, rates.y, is_3d(scene) ? rates.z : 0});
    return rate > 0 ? 1 / rate : 0;
}

double driving_speed(const Scene& scene) {
    double speed = glm::length(free_stream(scene));
    for (const Edge* edge : all_edges(scene))
        if (edge->kind == EdgeKind::no_slip) speed = std::max(speed, std::abs(edge->speed));
    return speed;
}

double stirring_speed(const Scene& scene) {
    double speed = 0;
    const auto include = [&](Vec2 velocity, Third z) {
        speed = std::max(speed, glm::length(vector_3d(velocity, z)));
    };
    // The relative change of the density, which gravity turns into a speed of free fall.
    double anomaly = std::abs(scene.heat.expansion) * imposed_temperature_difference(scene);
    for (const Emitter& emitter : scene.emitters.list) {
        if (emitter.velocity) include(*emitter.velocity, emitter.z.velocity);
        if (emitter.heat != 0) anomaly = std::max(anomaly, std::abs(scene.heat.expansion));
    }
    for (const Start& start : scene.starts) {
        include(start.velocity, start.z.velocity), include({start.swirl, 0}, {});
        if (start.shape != Pattern::everywhere)
            anomaly = std::max(anomaly, std::abs(scene.heat.expansion * start.heat));
    }
    for (const Obstacle& obstacle : scene.obstacles) {
        include(obstacle.velocity, obstacle.z.velocity);
        anomaly = std::max(anomaly, std::min(std::abs(obstacle.density.value_or(1) - 1), 1.0));
    }
    anomaly = std::max({anomaly, std::abs(scene.ink.weight), scene.liquid.enabled ? 1.0 : 0.0});
    return std::max(speed,
                    std::sqrt(glm::length(gravity_of(scene)) * anomaly * scene.domain.size.y / 2));
}

double imposed_temperature_difference(const Scene& scene) {
    const double background = temperature_scalar.background(scene);
    double largest = 0;
    for (const Edge* edge : all_edges(scene))
        largest = std::max(largest, std::abs(edge->temperature.value_or(background) - background));
    for (const Obstacle& obstacle : scene.obstacles)
        largest =
            std::max(largest, std::abs(obstacle.temperature.value_or(background) - background));
    return largest;
}

double reference_temperature(const Scene& scene, double own) {
    const double background = temperature_scalar.background(scene);
    std::optional<double> incoming;
    double fastest = -1;
    for (int side = 0; side < std::ssize(side_names); ++side) {
        const double inward = free_stream(scene)[side / 2] * (1 - side % 2 * 2);
        if (condition_kind(scene, side) == EdgeKind::inflow && inward > fastest)
            incoming = all_edges(scene)[side]->temperature.value_or(background), fastest = inward;
    }
    if (incoming) return *incoming;
    const auto [low, high] = temperature_scalar.imposed_range(scene).value_or(std::pair(own, own));
    if (low == high) return background;
    return own - low > high - own ? low : high;
}

} // namespace whorl
