#include "method/readouts.h"

#include "method/probes.h"

#include <glm/trigonometric.hpp>

namespace whorl {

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
        const double present = readouts.*spec.integral =
                                   scalar.integral(sim.backend.sums(scalar).all);
        if (!spec.ledger) continue;
        Ledger& ledger = readouts.*spec.ledger = sim.state.records_of(scalar).ledger;
        ledger.numerical = ledger.start + ledger.added - ledger.faded - ledger.outflow - present;
    }
    return readouts;
}

Readouts measure_objects(const Simulation& sim) {
    Readouts readouts;
    for (const Body& body : sim.state.bodies)
        readouts.bodies.push_back({.drag = body.force.x,
                                   .lift = body.force.y,
                                   .frequency = body.shedding.frequency(),
                                   .at = body.motion.pose.at,
                                   .turn = glm::degrees(body.motion.pose.angle),
                                   .side = body.force.z,
                                   .z = body.motion.pose.z});
    if (!sim.scene.probes.empty()) sim.backend.read_back_probed_cells(sim.scene.probes);
    for (const Probe& probe : sim.scene.probes)
        readouts.probes.push_back(read_probe(probe, sim.state, sim.derived.solids));
    return readouts;
}

} // namespace whorl
