#include "method/readouts.h"

#include "method/liquid/readouts.h"
#include "method/sampling.h"
#include "method/transport/heat_flow.h"
#include "method/transport/ledger.h"
#include "scene/dimensions.h"
#include "scene/scales.h"

#include <glm/common.hpp>

#include <glm/trigonometric.hpp>

#include <cmath>
#include <limits>

namespace whorl {
namespace {

// Positions are in cells of the flow's grid, unless they are named `world`.

Vec3 point_of(const Probe& probe, int k) {
    const Vec3 at = position_3d(probe.at, probe.z.at);
    return probe.to ? glm::mix(at, position_3d(*probe.to, probe.z.to), k / (probe.samples - 1.0))
                    : at;
}

int points_in(const Probe& probe) {
    return probe.to ? probe.samples : 1;
}

/// The velocity is interpolated by cubics, and the rest linearly. Beside a solid, the pressure and
/// the temperature come from the fluid's cells alone, so a probe may sit on a surface.
Sample sample_at(Vec3 world, const State& state, const std::optional<Solids>& solids) {
    const Field& pressure = state.pressure;
    const Vec3 at = position_in_cells(pressure, world);
    Sample sample{world, cubic_sample(state.velocity[0], at), cubic_sample(state.velocity[1], at),
                  pressure_at(state, at, solids)};
    if (pressure.grid().is_3d()) sample.z = world.z, sample.w = cubic_sample(state.velocity[2], at);

    for (const Scalar& scalar : state.scalars) {
        if (!scalar.spec().sample) continue;
        double& value = sample.*scalar.spec().sample = scalar.offset.origin;
        for (const Field& channel : scalar.channels)
            value += (scalar.spec().is_intensive()
                          ? sample_in_fluid(channel, at, solids)
                          : channel.sample(at * (1.0 * channel.rows() / pressure.rows()))) /
                     static_cast<double>(scalar.channels.size());
    }
    return sample;
}

std::vector<Sample> read_probe(const Probe& probe, const State& state,
                               const std::optional<Solids>& solids) {
    std::vector<Sample> samples;
    samples.reserve(points_in(probe));
    for (int k = 0; k < points_in(probe); ++k)
        samples.push_back(sample_at(point_of(probe, k), state, solids));
    return samples;
}

/// The velocity of the point of a body that is at `at`, if there is one.
std::optional<Vec3> solid_velocity_at(const Simulation& sim, Vec3 at) {
    const std::optional<Solids>& solids = sim.derived.solids;
    const Grid& grid = sim.setup.flow;
    // The nearest corner is less than a cell away.
    if (!solids || solids->geometry.signed_distance(glm::ivec3(at + 0.5) * cell_diagonal(grid)) > 1)
        return std::nullopt;
    for (std::size_t k = 0; k < sim.state.bodies.size(); ++k) {
        const Motion& motion = sim.state.bodies[k].motion;
        const Vec2 arm = solids->arm(k, at);
        const Vec2 local = Pose{.angle = motion.pose.angle}.to_local(arm);
        double z = at.z * grid.h - motion.pose.z;
        if (sim.setup.pressure_boundary.z.periodic) z = std::remainder(z, grid.extent().z);
        const SignedDistance& shape = solids->shape(k);
        if ((grid.is_3d() ? shape.distance_3d({local, z}) : shape.distance(local)) <= 0)
            return (motion.velocity + motion.spin * Vec3(-arm.y, arm.x, 0)) *
                   Vec3(cell_diagonal(grid));
    }
    return std::nullopt;
}

} // namespace

Vec3 velocity_at(const Simulation& sim, Vec3 world) {
    const Grid& grid = sim.setup.flow;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        if (!std::isfinite(world[axis])) return Vec3(std::numeric_limits<double>::quiet_NaN());
        // In cells, a very distant position would overflow.
        const double side = grid.extent()[axis];
        world[axis] = sim.setup.pressure_boundary[axis].periodic
                          ? std::fmod(world[axis], side)
                          : std::clamp(world[axis], 0.0, side);
    }
    const Vec3 at = position_in_cells(sim.state.pressure, world);
    if (const std::optional<Vec3> solid = solid_velocity_at(sim, at)) return *solid;
    Vec3 velocity(0);
    for (int axis = 0; axis < grid.axes(); ++axis)
        velocity[axis] = cubic_sample(sim.state.velocity[axis], at);
    return velocity;
}

Readouts measure(const Simulation& sim) {
    Readouts readouts = measure_objects(sim);
    const Grid& grid = sim.setup.flow;
    const StepReport& last = sim.state.last_step;
    const FlowTotals flow = sim.backend.flow_totals(true);
    readouts.grid = {grid.columns, grid.rows};
    readouts.layers = grid.layers;
    readouts.residual = last.residual;
    readouts.iterations = last.iterations;
    readouts.substeps = last.substeps;
    readouts.converged = last.converged;
    readouts.unconverged = sim.state.unconverged;
    readouts.divergence = flow.divergence;
    readouts.energy = flow.energy;
    readouts.max_speed = flow.max_speed;
    readouts.notices = {sim.derived.solids && sim.derived.solids->inflow_blocked,
                        !sim.derived.regions.has_fluid(), last.lagging, last.squeezed};
    for (const Scalar& scalar : sim.state.scalars) {
        const CarriedScalar& spec = scalar.spec();
        if (!spec.integral) continue;
        const double amount = readouts.*spec.integral = ledger_amount(sim, scalar);
        if (spec.ledger) readouts.*spec.ledger = balanced_ledger(sim, scalar, amount);
    }
    measure_edges(sim, readouts.edges);
    if (sim.state.liquid) liquid::measure(sim, readouts);
    return readouts;
}

Readouts measure_objects(const Simulation& sim) {
    Readouts readouts;
    for (const Body& body : sim.state.bodies) {
        const Vec3 force = body.force * wind_axes(sim.scene);
        readouts.bodies.push_back({.drag = force.x,
                                   .lift = force.y,
                                   .frequency = body.shedding.frequency(),
                                   .at = body.motion.pose.at,
                                   .turn = glm::degrees(body.motion.pose.angle),
                                   .side = force.z,
                                   .z = body.motion.pose.z,
                                   .u = body.motion.velocity.x,
                                   .v = body.motion.velocity.y,
                                   .w = body.motion.velocity.z,
                                   .spin = glm::degrees(body.motion.spin),
                                   .torque = body.torque,
                                   .pressure_drag = body.pressure_drag,
                                   .friction_drag = force.x - body.pressure_drag,
                                   .mean_drag = body.statistics.mean.x,
                                   .mean_lift = body.statistics.mean.y,
                                   .rms_drag = std::sqrt(body.statistics.variance.x),
                                   .rms_lift = std::sqrt(body.statistics.variance.y),
                                   .averaged = body.statistics.seconds});
    }
    measure_surfaces(sim, readouts.bodies);
    if (!sim.scene.probes.empty()) sim.backend.read_back_probed_cells(sim.scene.probes);
    for (const Probe& probe : sim.scene.probes)
        readouts.probes.push_back(read_probe(probe, sim.state, sim.derived.solids));
    return readouts;
}

void list_probed_cells(const Probe& probe, const Field& field, std::vector<glm::ivec2>& cells) {
    const glm::ivec2 count(field.columns(), field.rows());
    for (int k = 0; k < points_in(probe); ++k) {
        const glm::ivec2 middle = position_in_cells(field, point_of(probe, k));
        for (int i = 0; i < 25; ++i) {
            const glm::ivec2 cell = middle + glm::ivec2(i % 5 - 2, i / 5 - 2);
            cells.push_back(glm::clamp(cell, glm::ivec2(-1), count));
            const glm::ivec2 inside(field.boundary().x.wrap_or_clamp(cell.x, count.x),
                                    field.boundary().y.wrap_or_clamp(cell.y, count.y));
            if (inside != cells.back()) cells.push_back(inside);
        }
    }
}

} // namespace whorl
