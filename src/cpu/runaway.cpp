#include "cpu/runaway.h"

#include "scene/edges.h"
#include "scene/stability.h"

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// A hundred times the fastest that was given, and ten boxes a step. The cap keeps squares and
/// their sums within float32.
double speed_limit(const State& state, double dt) {
    return std::min(
        std::max(100 * state.fastest_given, 10 * state.pressure.grid().longest_side() / dt), 1e14);
}

bool heat_runs_away(const State& state, const Scene& scene, const Gauges& gauges) {
    if (!state.temperature || !can_run_away(scene, Runaway::heat)) return false;
    double given = state.heat_given;
    for (const Edge* edge : sides_of(scene)) given += std::abs(edge->temperature.value_or(0));
    return !(gauges.heat() <= 10 * given + 1e3);
}

Solver::Outcome::Runaway find_runaway(const State& state, Stage done, const Scene& scene,
                                      bool guarded, const Gauges& gauges) {
    using enum Solver::Outcome::Runaway;
    const double limit = speed_limit(state, scene.time.step);
    if (!guarded) {
        const auto cells = static_cast<double>(state.pressure.grid().cells());
        return done != Stage::carry || std::sqrt(state.solve.right_side / cells) <= limit
                   ? none
                   : velocity;
    }
    if (done != Stage::carry) {
        const FlowTotals flow = gauges.flow();
        const Grid& grid = state.pressure.grid();
        const double volume = grid.integral(static_cast<double>(grid.cells()));
        return flow.max_speed <= limit && flow.energy <= limit * limit * volume ? none : velocity;
    }
    if (heat_runs_away(state, scene, gauges)) return heat;
    if (!can_run_away(scene, ink)) return none;
    // An unstable scheme swings the ink both ways, so its sum may well stay as it is.
    const InkTotals totals = gauges.ink();
    const double given = state.ledger.start + 2 * state.negative_given + state.ledger.added;
    return std::isfinite(totals.amount) && totals.negative <= 2 * given ? none : ink;
}

} // namespace

Solver::Outcome outcome_of(State& state, Stage done, const Scene& scene, bool guarded,
                           const Gauges& gauges, FunctionRef<void()> recover) {
    const auto runaway = find_runaway(state, done, scene, guarded, gauges);
    if (runaway == Solver::Outcome::Runaway::none) return {done == Stage::carry};
    recover();
    // The wreck needs some room to die down in, or it would at once count as a new blow-up.
    state.fastest_given = std::max(state.fastest_given, 0.1 * gauges.flow().max_speed);
    return {!guarded && done == Stage::carry, runaway};
}

} // namespace whorl::cpu
