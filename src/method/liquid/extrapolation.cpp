#include "method/liquid/extrapolation.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::liquid {
namespace {

/// Calls `work(index, weight)` for the eight neighbours of a sample. The diagonal ones count only
/// where there are no others.
template <class Work>
void for_neighbours(Index i, Index stride, const Work& work) {
    for (const Index step : {Index{-1}, Index{1}, -stride, stride}) work(i + step, 1.0F);
    for (const Index step : {-stride - 1, -stride + 1, stride - 1, stride + 1})
        work(i + step, 1e-3F);
}

/// The mean of `values` over the open faces around one that have particles near them.
std::optional<float> mean_of_open_faces(const Simulation& sim, int axis, Index face,
                                        const Field& values) {
    const Field& density = sim.state.liquid->density;
    const float* const apertures = sim.derived.liquid->container.apertures.at(axis).row(0);
    const float* const inner = density.row(0);
    const Index lowest = index_at(density, -1, 0);
    float sum = 0;
    float weights = 0;
    for_neighbours(face, density.stride(), [&](Index i, float weight) {
        if (apertures[i] == 0 || inner[i] + inner[i < lowest ? i : i - density.pitch(axis)] == 0)
            return;
        sum += weight * apertures[i] * values.row(0)[i], weights += weight * apertures[i];
    });
    return weights > 0 ? std::optional(sum / weights) : std::nullopt;
}

Transfer::Node node_in_solid(const Simulation& sim, int axis, glm::ivec2 face, std::size_t body) {
    const Solids& solids = *sim.derived.solids;
    const Field& wet = sim.derived.liquid->surface.wet;
    const Index i = index_at(wet, face.x, face.y);
    const glm::vec2 at = glm::vec2(face) + 0.5F * glm::vec2(step_along(1 - axis));
    const Motion& motion = sim.state.bodies[body].motion;
    const Vec2 arm = solids.arm(body, at);
    const glm::vec2 own = motion.velocity_at(arm);
    const std::optional<float> along = mean_of_open_faces(sim, axis, i, sim.state.velocity[axis]);
    if (!along) return {own[axis], 0};

    const glm::vec2 normal = surface_normal(solids.geometry, {face, 0}, axis);
    const glm::ivec2 outside = glm::clamp(glm::ivec2(at + 0.8F * normal), glm::ivec2(0),
                                          glm::ivec2(wet.grid().counts()) - 1);
    const Index beside = index_at(wet, outside.x, outside.y);
    const Field& other = sim.state.velocity[1 - axis];
    glm::vec2 slip;
    slip[axis] = *along - own[axis];
    slip[1 - axis] =
        mean_of_open_faces(sim, 1 - axis, beside, other).value_or(own[1 - axis]) - own[1 - axis];
    const float outward = glm::dot(slip, normal);
    const bool is_attached =
        wet.row(0)[beside] > 0 || sim.derived.liquid->container.open.row(0)[beside] == 0;
    const float shift =
        mean_of_open_faces(sim, axis, i, sim.state.liquid->shifts.at(axis)).value_or(0);
    return {*along - normal[axis] * (is_attached ? outward : std::min(outward, 0.0F)),
            shift * (1 - normal[axis] * normal[axis])};
}

void fill_nodes_in_solids(const Simulation& sim, int axis) {
    const Solids& solids = *sim.derived.solids;
    const Field& density = sim.state.liquid->density;
    for (int y = 0; y < density.rows(); ++y)
        for (const SolidSample& sample : solids.velocity.at(axis).solid_samples.row(y))
            if (sample.x < density.columns() &&
                solids.geometry.signed_distance({sample.x, y, 0}) > -2)
                sim.derived.liquid->transfer.nodes(axis, y)[sample.x] =
                    node_in_solid(sim, axis, {sample.x, y}, sample.body);
}

/// The speed through a sliver of a face says little of the liquid around it, and may be very high.
void calm_nodes_at_slivers(const Simulation& sim, int axis) {
    constexpr float sliver = 0.4F;
    const Field& density = sim.state.liquid->density;
    for (int y = 0; y < density.rows(); ++y) {
        for (const CutSample& sample : sim.derived.solids->velocity.at(axis).samples.row(y)) {
            if (sample.open_fraction >= sliver || sample.x == density.columns()) continue;
            const Transfer::Node around = node_in_solid(sim, axis, {sample.x, y}, sample.body);
            Transfer::Node& own = sim.derived.liquid->transfer.nodes(axis, y)[sample.x];
            const float share = sample.open_fraction / sliver;
            own = {glm::mix(around.speed, own.speed, share),
                   glm::mix(around.shift, own.shift, share)};
        }
    }
}

void fill_nodes_on_edges(const Simulation& sim, int axis) {
    LiquidData& data = *sim.derived.liquid;
    const Grid& grid = sim.setup.flow;
    const Boundary& boundary = data.surface.wet.boundary();
    const auto node = [&](glm::ivec3 face) -> Transfer::Node& {
        return data.transfer.nodes(axis, face.y)[face.x];
    };
    for (const int side : {2 * axis, 2 * axis + 1}) {
        const auto inward = static_cast<float>(1 - side % 2 * 2);
        for_faces_on(side, grid, [&](glm::ivec3 face) {
            Transfer::Node& edge = node(face);
            if (boundary[axis].periodic) {
                edge = node(boundary.wrap_or_clamp(face, grid));
            } else if (!sim.setup.pressure_boundary.is_dirichlet(side) &&
                       data.surface.wet[cell_with_face(face, side)] == 0) {
                const float inner = node(face - toward_side(side)).speed;
                edge.speed = inward * std::max(inward * edge.speed, inward * inner);
            }
        });
    }
    const int across = 1 - axis;
    for (int k = 0; k <= grid.counts()[axis]; ++k) {
        for (const int ghost : {-1, grid.counts()[across]}) {
            const int inside = boundary[across].wrap_or_clamp(ghost, grid.counts()[across]);
            node(k * step_along(axis) + ghost * step_along(across)) =
                node(k * step_along(axis) + inside * step_along(across));
        }
    }
}

} // namespace

void extrapolate_across_surface(const LiquidData& data, int axis, Field& field) {
    const float* const inside = data.surface.inverse_spacings.at(axis).row(0);
    const float* const apertures = data.container.apertures.at(axis).row(0);
    const AxisBoundary& boundary = data.surface.wet.boundary()[axis];
    const int count = field.grid().counts()[axis];
    float* const values = field.row(0);
    for (glm::ivec2 face : data.surface.fringe) {
        for (int end = 0; end < 2; ++end, ++face[axis]) {
            if (boundary.periodic && face[axis] == count) face[axis] = 0;
            const Index i = index_at(field, face.x, face.y);
            if (face[axis] == count || inside[i] > 0 || apertures[i] == 0) continue;
            float sum = 0;
            float weights = 0;
            for_neighbours(i, field.stride(), [&](Index next, float weight) {
                if (inside[next] > 0)
                    sum += weight * apertures[next] * values[next],
                        weights += weight * apertures[next];
            });
            if (weights > 0) values[i] = sum / weights;
        }
    }
}

void extrapolate_velocity(const Simulation& sim) {
    const float* const density = sim.state.liquid->density.row(0);
    for (const int axis : {0, 1}) {
        Field& field = sim.state.velocity[axis];
        extrapolate_across_surface(*sim.derived.liquid, axis, field);
        float* const speeds = field.row(0);
        const float* const apertures = sim.derived.liquid->container.apertures.at(axis).row(0);
        const Index pitch = field.pitch(axis);
        for_indices(field, [=](Index i) {
            const bool is_empty = (apertures[i] > 0) & (density[i] + density[i - pitch] == 0);
            speeds[i] *= is_empty ? 0.0F : 1.0F;
        });
        field.fill_ghosts_except_outflow(rows_of(field.grid()));
    }
}

void fill_transfer_nodes(const Simulation& sim) {
    const Grid& grid = sim.setup.flow;
    for (const int axis : {0, 1}) {
        for (int y = 0; y <= grid.rows; ++y) {
            Transfer::Node* const nodes = sim.derived.liquid->transfer.nodes(axis, y);
            const float* const speeds = sim.state.velocity[axis].row(y);
            const float* const shifts = sim.state.liquid->shifts.at(axis).row(y);
            for (int x = 0; x <= grid.columns; ++x) nodes[x] = {speeds[x], shifts[x]};
        }
        if (sim.derived.solids) fill_nodes_in_solids(sim, axis), calm_nodes_at_slivers(sim, axis);
        fill_nodes_on_edges(sim, axis);
    }
}

} // namespace whorl::liquid
