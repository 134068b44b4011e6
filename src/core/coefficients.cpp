#include "core/coefficients.h"

#include "core/edges.h"
#include "core/figure.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace whorl {
namespace {

/// The velocity of the fluid that comes at a body.
Vec2 stream_at(const Obstacle& obstacle, const Scene& scene) {
    const auto sides = sides_of(scene);
    for (int k = 0; k < 4; ++k) {
        const Edge& edge = *sides.at(k);
        if (edge.kind != EdgeKind::inflow || edge.speed == 0) continue;
        Vec2 inflow(0, 0);
        inflow[k / 2] =
            edge.speed * (k % 2 == 0 ? 1 : -1) * (edge.profile == Profile::parabolic ? 2.0 / 3 : 1);
        return inflow - obstacle.velocity;
    }
    return scene.forces.wind - obstacle.velocity;
}

} // namespace

void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec2 stream = stream_at(obstacle, scene);
    const double speed = scene.measure.speed.value_or(glm::length(stream));
    const auto [low, high] =
        Figure(obstacle).bounds({{0, 0}, glm::radians(body.turn) - std::atan2(stream.y, stream.x)});
    const double length = obstacle.shape == Shape::airfoil ? obstacle.chord : high.y - low.y;
    if (!(speed * length > 1e-12)) return;
    body.cd = 2 * body.drag / (speed * speed * length);
    body.cl = 2 * body.lift / (speed * speed * length);
    body.strouhal = body.frequency * length / speed;
    if (scene.fluid.viscosity > 1e-30) body.reynolds = speed * length / scene.fluid.viscosity;
}

} // namespace whorl
