#include "analysis/race.h"

#include "base/stopwatch.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"

#include <algorithm>

namespace whorl::analysis {
namespace {

constexpr std::int64_t race_max_iterations = 20000;

SolverHistory run(Session session, std::size_t solver, double seconds) {
    session.apply(Set{"pressure.solver", std::string(pressure_solvers[solver].word)});
    SolverHistory history{static_cast<PressureSolver>(solver), {}};
    // Reading the residual assembles the right-hand side, which is thus not timed for any solver.
    ResidualSample sample{0, 0, session.readouts().residual};
    history.samples.push_back(sample);
    std::vector<double> iteration_ms;
    while (session.next_stage() == Stage::solve && sample.residual > race_tolerance &&
           sample.milliseconds < 1000 * seconds) {
        const Stopwatch watch;
        session.advance(std::max(sample.iterations / 8, 1));
        const double taken = 1000 * watch.seconds();
        const Readouts readouts = session.readouts();
        iteration_ms.push_back(taken / std::max(readouts.iterations - sample.iterations, 1));
        sample.milliseconds += taken;
        sample.iterations = readouts.iterations;
        sample.residual = readouts.residual;
        history.samples.push_back(sample);
    }
    std::sort(iteration_ms.begin(), iteration_ms.end());
    for (ResidualSample& one : std::span(history.samples).subspan(1))
        one.milliseconds = one.iterations * iteration_ms[(iteration_ms.size() - 1) / 2];
    return history;
}

} // namespace

std::vector<SolverHistory> race(const Session& session, double seconds) {
    Session start = session.fork();
    if (start.next_stage() == Stage::carry) start.step();
    // Freeze the method, or choosing a solver would change the automatic keys and so the equation.
    for (const std::string_view key : method_keys)
        start.apply(
            Set{std::string(key), find_parameter<Scene>(key).get(session.scene()).value_or(false)});
    for (const Set& set :
         {Set{"engine", "cpu"}, Set{"ink.scale", 1}, Set{"pressure.warm_start", false},
          Set{"pressure.tolerance", race_tolerance}, Set{"pressure.sweeps", race_max_iterations},
          Set{"pressure.max_iterations", race_max_iterations}})
        start.apply(set);
    while (start.next_stage() != Stage::solve) start.advance();
    std::vector<SolverHistory> histories;
    histories.reserve(pressure_solvers.size());
    for (std::size_t solver = 0; solver < pressure_solvers.size(); ++solver)
        histories.push_back(run(start.fork(), solver, seconds));
    return histories;
}

} // namespace whorl::analysis
