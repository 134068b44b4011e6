#include "method/blow_up.h"

#include "method/edits.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

bool velocity_has_blown_up(const Simulation& sim, bool step_is_done) {
    const Grid& grid = sim.setup.flow;
    const auto cells = static_cast<double>(grid.cells());
    // The limit is a hundred times the largest given speed, and at least the speed that crosses the
    // box ten times in a step. The cap keeps squares and their sums within float32.
    const double limit = std::min(
        std::max(100 * sim.state.speed_given, 10 * grid.longest_side() / sim.scene.time.step),
        1e14);
    if (!sim.setup.can_blow_up)
        return step_is_done && !(std::sqrt(sim.state.solve.rhs / cells) <= limit);
    if (step_is_done) return false; // The last stage leaves the velocity alone.
    const FlowTotals flow = sim.backend.flow_totals(false);
    return !(flow.max_speed <= limit && flow.energy <= limit * limit * grid.integral(cells));
}

bool scalar_has_blown_up(const Simulation& sim, const Scalar& scalar) {
    const ScalarRecords& records = sim.state.records_of(scalar);
    const auto [all, negative] = sim.backend.sums(scalar);
    if (scalar.spec().is_intensive()) {
        double given = records.magnitude_given;
        for (const Edge* edge : all_edges(sim.scene))
            given += std::abs(scalar.spec().value_at(*edge).value_or(0));
        const double mean_magnitude =
            (all + 2 * negative) / static_cast<double>(scalar.grid.cells());
        return !(mean_magnitude <= 10 * given + 1e3);
    }
    // An unstable scheme oscillates about zero, so the integral may well stay as it is.
    const double given =
        records.ledger.start + 2 * records.negative_given + std::max(records.ledger.added, 0.0);
    return !(std::isfinite(all) && scalar.integral(negative) <= 2 * given);
}

BlowUpField find_blow_up(const Simulation& sim, bool step_is_done) {
    if (velocity_has_blown_up(sim, step_is_done)) return BlowUpField::velocity;
    if (!sim.setup.can_blow_up || !step_is_done) return BlowUpField::none;
    for (auto scalar = sim.state.scalars.rbegin(); scalar != sim.state.scalars.rend(); ++scalar)
        if (const BlowUpField field = blow_up_of_scalar(scalar->index);
            can_blow_up(sim.scene, field) && scalar_has_blown_up(sim, *scalar))
            return field;
    return BlowUpField::none;
}

} // namespace

StepOutcome check_for_blow_up(const Simulation& sim, bool step_is_done) {
    const BlowUpField field = find_blow_up(sim, step_is_done);
    if (field == BlowUpField::none) return {step_is_done};
    if (sim.setup.can_blow_up) {
        sim.backend.roll_back();
        update_derived_data(sim);
        sim.state.discard_solve();
    }
    // What is left needs room to die down in, or it would at once count as a new blow-up.
    sim.state.speed_given =
        std::max(sim.state.speed_given, 0.1 * sim.backend.flow_totals(false).max_speed);
    return {step_is_done && !sim.setup.can_blow_up, field};
}

void note_given_speeds(const Simulation& sim) {
    const Vec3 wind = wind_of(sim.scene);
    double& given = sim.state.speed_given;
    given = std::max(given, std::hypot(std::hypot(wind.x, wind.y), wind.z));
    for (const Edge* edge : all_edges(sim.scene)) given = std::max(given, std::abs(edge->speed));
}

} // namespace whorl
