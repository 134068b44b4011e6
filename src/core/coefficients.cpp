#include "core/coefficients.h"

#include "core/edges.h"
#include "core/figure.h"
#include "core/space.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace whorl {
namespace {

/// The velocity of the fluid that comes at a body.
Vec3 stream_at(const Obstacle& obstacle, const Scene& scene) {
    const Vec3 own = vector_of(obstacle.velocity, obstacle.z.velocity);
    for (int side = 0; side < std::ssize(side_names); ++side) {
        const Edge& edge = *sides_of(scene).at(side);
        if (edge.kind != EdgeKind::inflow || edge.speed == 0) continue;
        Vec3 inflow(0);
        inflow[side / 2] = edge.speed * (side % 2 == 0 ? 1 : -1);
        for (int axis = 0; axis < 3; ++axis)
            if (is_arched(scene, side, axis)) inflow *= 2.0 / 3;
        return inflow - own;
    }
    return wind_of(scene) - own;
}

/// What a body shows to the stream. In 2D its area is that of a unit of depth.
struct Front {
    double length;
    double area;
};

Front front_of(const Obstacle& obstacle, double turn, Vec3 stream, const Scene& scene) {
    if (obstacle.shape == Shape::airfoil) return {obstacle.chord, obstacle.chord};
    if (obstacle.shape == Shape::sphere)
        return {2 * obstacle.radius, std::numbers::pi * obstacle.radius * obstacle.radius};
    if (!is_3d(scene)) {
        const auto [low, high] =
            Figure(obstacle).bounds({{0, 0}, turn - std::atan2(stream.y, stream.x)});
        return {high.y - low.y, high.y - low.y};
    }
    const Vec3 heading = stream == Vec3(0) ? Vec3(1, 0, 0) : glm::normalize(stream);
    const Vec3 along(Pose{{0, 0}, turn}.to_local(Vec2(heading)), heading.z);
    const Vec3 size = size_of(obstacle.size, obstacle.z.size);
    const double area = glm::dot(glm::abs(along), size.x * size.y * size.z / size);
    return {std::sqrt(area), area};
}

} // namespace

void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec3 stream = stream_at(obstacle, scene);
    const double speed = scene.measure.speed.value_or(glm::length(stream));
    auto [length, area] = front_of(obstacle, glm::radians(body.turn), stream, scene);
    if (const std::optional<double> given = scene.measure.length)
        length = *given, area = is_3d(scene) ? length * length : length;
    body.reference_length = length;
    body.reference_speed = speed;
    if (!(speed * length > 1e-12)) return;
    body.cd = 2 * body.drag / (speed * speed * area);
    body.cl = 2 * body.lift / (speed * speed * area);
    body.strouhal = body.frequency * length / speed;
    if (scene.fluid.viscosity > 1e-30) body.reynolds = speed * length / scene.fluid.viscosity;
}

} // namespace whorl
