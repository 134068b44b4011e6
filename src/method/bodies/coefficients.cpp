#include "method/bodies/coefficients.h"

#include "method/bodies/reference_size.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace whorl {
namespace {

/// The free-stream velocity relative to a body: the mean inflow, or else the wind, or else the
/// uniform initial velocity.
Vec3 relative_free_stream(const Obstacle& obstacle, const Scene& scene) {
    const Vec3 body_velocity = vector_3d(obstacle.velocity, obstacle.z.velocity);
    for (int side = 0; side < std::ssize(side_names); ++side) {
        const Edge& edge = *all_edges(scene).at(side);
        if (edge.kind != EdgeKind::inflow || edge.speed == 0) continue;
        Vec3 inflow(0);
        inflow[side / 2] = edge.speed * (side % 2 == 0 ? 1 : -1);
        for (int axis = 0; axis < 3; ++axis)
            if (is_parabolic_along(scene, side, axis)) inflow *= 2.0 / 3;
        return inflow - body_velocity;
    }
    if (wind_of(scene) != Vec3(0)) return wind_of(scene) - body_velocity;
    Vec3 drift(0);
    for (const Start& start : scene.starts)
        if (start.shape == Pattern::everywhere)
            drift += vector_3d(start.velocity, start.z.velocity);
    return drift - body_velocity;
}

} // namespace

void add_coefficients(BodyReadout& body, const Obstacle& obstacle, const Scene& scene) {
    const Vec3 stream = relative_free_stream(obstacle, scene);
    const double speed = scene.measure.speed.value_or(glm::length(stream));
    const auto [length, area] =
        reference_size(obstacle, {body.at, glm::radians(body.turn), body.z}, stream, scene);
    body.reference_length = length;
    body.reference_speed = speed;
    if (!(speed * length > 1e-12)) return;
    body.cd = 2 * body.drag / (speed * speed * area);
    body.cl = 2 * body.lift / (speed * speed * area);
    body.strouhal = body.frequency * length / speed;
    if (scene.fluid.viscosity > 1e-30) body.reynolds = speed * length / scene.fluid.viscosity;
}

} // namespace whorl
