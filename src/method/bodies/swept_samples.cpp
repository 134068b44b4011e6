#include "method/bodies/swept_samples.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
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

/// Extrapolates the slip toward the surface from the two samples beyond each side that faces the
/// fluid, and lets it neither change sign nor grow much. In a boundary layer that gives nearly the
/// body's velocity, and in inviscid flow that of the fluid.
float uncovered_speed(const Field& component, int axis, glm::ivec3 at, const CutSample& sample,
                      const CutCellGeometry& geometry) {
    const glm::vec3 normal = surface_normal(geometry, at, axis);
    float sum = 0;
    float weights = 0;
    for (int side = 0; side < 2 * geometry.grid().axes(); ++side) {
        const float facing = std::max(glm::dot(normal, glm::vec3(toward_side(side))), 0.0F);
        const float weight = facing * facing * sample.face_weights[side];
        if (weight == 0) continue;
        const glm::ivec3 adjacent = geometry.neighbour(at, side);
        const glm::ivec3 beyond = geometry.neighbour(adjacent, side);
        const float open = geometry.aperture(axis, adjacent);
        const float spacing = (sample.open_fraction + open) / (1 + open);
        const float slip = component[adjacent] - sample.speed;
        const float extrapolated = slip + spacing * (component[adjacent] - component[beyond]);
        const float limit = 1.25F * slip;
        sum += weight * std::clamp(extrapolated, std::min(limit, 0.0F), std::max(limit, 0.0F));
        weights += weight;
    }
    return sample.speed + (weights > 0 ? sum / weights : 0);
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
                    speed = uncovered_speed(component, axis, at, *sample, solids.geometry);
                    uncovered.emplace_back(at, speed);
                }
                const double volume = grid.integral(was - is);
                const double relative = speed - body.motion.velocity[axis];
                const double slip = relative - body.motion.spin * lever_of(arm, axis);
                const float lever =
                    solids.is_round(face.body)
                        ? 0
                        : normal_lever_of(arm, surface_normal(solids.geometry, at, axis), axis);
                body.add_impulse(axis, volume * relative, volume * slip * lever);
            });
        }
        for (const auto& [at, speed] : uncovered) component[at] = speed;
    }
}

void limit_slivers(const Simulation& sim) {
    constexpr float sliver = 0.25F;
    const Solids& solids = *sim.derived.solids;
    const Grid& grid = sim.setup.flow;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        Field& component = sim.state.velocity[axis];
        for (const Row row : rows_of(grid)) {
            for (const CutSample& sample : solids.velocity[axis].samples.row(row)) {
                if (sample.open_fraction >= sliver || !solids.displaces(sample.body)) continue;
                const glm::ivec3 at = row.cell(sample.x);
                const float slip = component[at] - sample.speed;
                float limit = static_cast<float>(solids.max_speed);
                if (std::abs(slip) <= limit) continue;
                for (int side = 0; side < 2 * grid.axes(); ++side)
                    if (const glm::ivec3 next = solids.geometry.neighbour(at, side);
                        solids.geometry.aperture(axis, next) >= sliver)
                        limit = std::max(limit, 2 * std::abs(component[next] - sample.speed));
                const float excess = slip - std::clamp(slip, -limit, limit);
                component[at] -= excess;
                if (sim.scene.obstacles[sample.body].density)
                    sim.state.bodies[sample.body].exchange.owed[axis] +=
                        grid.integral(sample.open_fraction * excess);
            }
        }
        component.fill_ghosts_except_outflow(rows_of(grid));
    }
}

} // namespace whorl
