#include "method/bodies/swept_samples.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace whorl {
namespace {

/// Calls `work(face, its old aperture, its new one)` for the faces of a row whose aperture differs.
template <class Work>
void for_swept_faces(const ByRow<CutFace>& faces, Row row, const Work& work) {
    const std::span<const CutFace> before = faces.previous_row(row);
    const std::span<const CutFace> after = faces.row(row);
    constexpr int none = std::numeric_limits<int>::max();
    for (auto old = before.begin(), now = after.begin();
         old != before.end() || now != after.end();) {
        const int old_x = old != before.end() ? old->x : none;
        const int new_x = now != after.end() ? now->x : none;
        if (old_x < new_x) {
            work(*old, old->aperture, 1.0F), ++old;
        } else if (new_x < old_x) {
            work(*now, 1.0F, now->aperture), ++now;
        } else {
            if (old->aperture != now->aperture) work(*now, old->aperture, now->aperture);
            ++old, ++now;
        }
    }
}

/// The velocity at which the exchange with its neighbours balances a new sample's friction on the
/// surface. In viscous flow that is nearly the body's, and in inviscid flow the neighbours' mean.
float uncovered_speed(const Field& component, glm::ivec3 at, const CutSample& sample,
                      double viscosity) {
    const Grid& grid = component.grid();
    const double mixing = viscosity + glm::length(sample.rigid_velocity) * grid.h / 2;
    double weights = viscosity * sample.surface_weight;
    double sum = 0;
    for (int side = 0; side < 2 * grid.axes(); ++side) {
        const double weight = mixing * sample.face_weights[side];
        sum += weight * (component[at + toward_side(side)] - sample.speed);
        weights += weight;
    }
    return static_cast<float>(sample.speed + (weights > 0 ? sum / weights : 0));
}

} // namespace

void exchange_swept_momentum(const Simulation& sim) {
    const Solids& solids = *sim.derived.solids;
    const Grid& grid = sim.setup.flow;
    // The new speeds are stored afterwards, so that none depends on the order of the samples.
    std::vector<std::pair<glm::ivec3, float>>& uncovered = sim.derived.uncovered;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        Field& component = sim.state.velocity[axis];
        const bool periodic = sim.setup.pressure_boundary[axis].periodic;
        uncovered.clear();
        for (const Row row : solids.geometry.changed_patch().rows()) {
            for_swept_faces(solids.faces[axis], row, [&](const CutFace& face, float was, float is) {
                const glm::ivec3 at = row.cell(face.x);
                if (at[axis] == grid.counts()[axis] || (at[axis] == 0 && !periodic)) return;
                Body& body = sim.state.bodies[face.body];
                const Vec3 centre = Vec3(at) + Vec3(solids.geometry.span_of_face(axis)) / 2.0;
                const Vec2 arm = solids.arm(face.body, centre);
                float speed = component[at];
                if (was == 0) {
                    const CutSample* const sample = solids.velocity[axis].samples.find(at);
                    if (!sample) return;
                    speed = uncovered_speed(component, at, *sample, sim.scene.fluid.viscosity);
                    uncovered.emplace_back(at, speed);
                }
                const double volume = grid.integral(was - is);
                const double relative = speed - body.motion.velocity[axis];
                const double slip = relative - body.motion.spin * lever_of(arm, axis);
                body.add_impulse(
                    axis, volume * relative,
                    volume * slip *
                        normal_lever_of(arm, surface_normal(solids.geometry, at, axis), axis));
            });
        }
        for (const auto& [at, speed] : uncovered) component[at] = speed;
    }
}

} // namespace whorl
