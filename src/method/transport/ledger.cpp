#include "method/transport/ledger.h"

#include "method/liquid/ledger.h"
#include "scene/kinematics.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace whorl {
namespace {

bool excludes_solids(const Simulation& sim, const Scalar& scalar) {
    const ScalarRecords& records = sim.state.records_of(scalar);
    return !sim.state.liquid && !records.poses.empty() &&
           (!scalar.spec().is_part_of_ink() || records.bodies_have_moved);
}

/// What the integral over the fluid has beyond that of the stored values over all cells.
double integral_correction(const Simulation& sim, const Scalar& scalar) {
    if (sim.state.liquid) return 0;
    const auto of_origin = [&](double cells) {
        return scalar.offset.origin * scalar.grid.integral(cells);
    };
    if (!excludes_solids(sim, scalar)) return of_origin(static_cast<double>(scalar.grid.cells()));
    const FluidVolumes& volumes = volumes_of(sim, scalar);
    sim.backend.read_back_cut_and_solid_cells(scalar, volumes);
    double sum = 0;
    for (const Field& channel : scalar.channels)
        for (const Row row : rows_of(scalar.grid))
            volumes.for_cut_and_solid_cells(
                row, [&](int x, double capacity) { sum += (capacity - 1) * channel.row(row)[x]; });
    return scalar.integral(sum) + of_origin(volumes.volume());
}

void open_ledger(const Simulation& sim, const Scalar& scalar) {
    ScalarRecords& records = sim.state.records_of(scalar);
    if (std::exchange(records.has_ledger, true)) return;
    records.ledger = {.start = ledger_amount(sim, scalar)};
}

} // namespace

FluidVolumes& volumes_of(const Simulation& sim, const Scalar& scalar) {
    std::optional<ScalarGeometry>& geometry = sim.derived.scalar_geometry[scalar.index];
    if (!geometry) geometry.emplace(scalar, sim.setup.flow);
    return geometry->volumes_at(sim.derived.shapes, sim.state.records_of(scalar).poses);
}

double ledger_amount(const Simulation& sim, const Scalar& scalar) {
    if (sim.state.liquid) return liquid::carried_amount(sim, scalar);
    return scalar.integral(sim.backend.sums(scalar).all) + integral_correction(sim, scalar);
}

Ledger balanced_ledger(const Simulation& sim, const Scalar& scalar, double amount) {
    Ledger ledger = sim.state.records_of(scalar).ledger;
    ledger.numerical = ledger.start + ledger.added - ledger.faded - ledger.outflow -
                       ledger.conducted - ledger.burnt - amount;
    return ledger;
}

void enter_change(const Simulation& sim, double Ledger::* entry, FunctionRef<void()> change) {
    const auto enter = [&](double sign) {
        for (const Scalar& scalar : sim.state.scalars)
            sim.state.records_of(scalar).ledger.*entry += sign * ledger_amount(sim, scalar);
    };
    enter(-1);
    change();
    enter(1);
}

void discount_burning_in_solids(const Simulation& sim, double sign) {
    for (const Scalar& scalar : sim.state.scalars) {
        if (!excludes_solids(sim, scalar)) continue;
        Ledger& ledger = sim.state.records_of(scalar).ledger;
        const double correction = sign * integral_correction(sim, scalar);
        if (&scalar.spec() == &fuel_scalar)
            ledger.burnt -= correction;
        else
            ledger.added += correction;
    }
}

void discount_splat_in_solids(const Simulation& sim, const Scalar& scalar, const Splat& splat) {
    if (!excludes_solids(sim, scalar)) return;
    const FluidVolumes& volumes = volumes_of(sim, scalar);
    double weights = 0;
    for (const Row row : Rows{splat.footprint.rows(), splat.footprint.layers()}) {
        const Span columns = splat.footprint.columns(row);
        volumes.for_cut_and_solid_cells(row, [&](int x, double capacity) {
            if (columns.contains(x))
                weights += (capacity - 1) * splat.footprint.weight(row.cell(x));
        });
    }
    const auto [red, green, blue] = splat.values;
    sim.state.records_of(scalar).ledger.added +=
        scalar.integral(weights * (double{red} + green + blue));
}

void enter_fading_of_fluid(const Simulation& sim, const Scalar& scalar, float retained) {
    if (retained == 1) return;
    sim.state.records_of(scalar).ledger.faded +=
        (1.0 - retained) * integral_correction(sim, scalar);
}

void note_moving_bodies(const Simulation& sim, const Scalar& scalar) {
    ScalarRecords& records = sim.state.records_of(scalar);
    if (std::exchange(records.bodies_have_moved, true) || !scalar.spec().is_part_of_ink()) return;
    records.ledger.added += integral_correction(sim, scalar);
}

bool has_mobile_body(const Simulation& sim) {
    for (std::size_t k = 0; k < sim.derived.shapes.size(); ++k) {
        const Obstacle& obstacle = sim.scene.obstacles[k];
        if (obstacle.density || has_motion_formula(obstacle) || obstacle.velocity != Vec2(0) ||
            (sim.setup.flow.is_3d() && obstacle.z.velocity.value_or(0) != 0) ||
            (obstacle.spin != 0 && !sim.derived.shapes[k].is_round))
            return true;
    }
    return false;
}

void find_poses(const Simulation& sim, double ahead, std::vector<Pose>& poses) {
    poses.resize(sim.state.bodies.size());
    for (std::size_t k = 0; k < poses.size(); ++k) {
        const auto& [pose, velocity, spin] = sim.state.bodies[k].motion;
        poses[k] = effective_pose({pose.at + ahead * Vec2(velocity), pose.angle + ahead * spin,
                                   pose.z + ahead * velocity.z},
                                  sim.derived.shapes[k], sim.setup.flow);
    }
}

void update_ledgers(const Simulation& sim) {
    DerivedData& derived = sim.derived;
    std::vector<BodyShape> shapes = shapes_of(sim.scene.obstacles, sim.setup.flow.is_3d());
    const bool reshaped = shapes != derived.shapes;
    // Poses that are not those of the known shapes come from a state that has just been restored.
    PerScalar<std::optional<double>> before;
    for (const Scalar& scalar : sim.state.scalars)
        if (reshaped && sim.state.records_of(scalar).poses.size() == derived.shapes.size())
            before[scalar.index] = integral_correction(sim, scalar);
    if (reshaped) {
        derived.shapes = std::move(shapes);
        for (std::optional<ScalarGeometry>& geometry : derived.scalar_geometry)
            if (geometry) geometry->forget();
    }
    find_poses(sim, 0, derived.poses);
    for (const Scalar& scalar : sim.state.scalars) {
        ScalarRecords& records = sim.state.records_of(scalar);
        std::optional<double>& old = before[scalar.index];
        // Within a step, a scalar is behind the bodies or ahead of them.
        if (!old && records.poses.size() == derived.poses.size() && records.has_ledger &&
            records.poses != derived.poses && sim.state.next == Stage::forces)
            old = integral_correction(sim, scalar);
        if (old || records.poses.size() != derived.poses.size() || !records.has_ledger)
            records.poses = derived.poses;
        if (old) records.ledger.added += integral_correction(sim, scalar) - *old;
        if (!records.has_ledger) records.bodies_have_moved = has_mobile_body(sim);
        open_ledger(sim, scalar);
        // A step among bodies at rest then has nothing to allocate.
        if (excludes_solids(sim, scalar)) std::ignore = volumes_of(sim, scalar);
        if (!sim.setup.has_solids) derived.scalar_geometry[scalar.index].reset();
    }
}

} // namespace whorl
