#include "analysis/race.h"

#include "scene/method_choice.h"
#include "scene/options.h"
#include "scene/parameter_tables.h"

#include <algorithm>
#include <chrono>

namespace whorl::analysis {
namespace {

constexpr std::int64_t most_iterations = 20000;

Runner run(Session session, std::size_t solver, double seconds) {
    using Clock = std::chrono::steady_clock;
    session.apply(Set{"pressure.solver", std::string(pressure_solvers[solver].word)});
    Runner runner{static_cast<PressureSolver>(solver), {}};
    // The equation is posed as it is first measured, off the clock and for all runners alike.
    Lap lap{0, 0, session.readouts().residual};
    runner.laps.push_back(lap);
    std::vector<double> paces;
    while (session.next_stage() == Stage::solve && lap.residual > finish_line &&
           lap.milliseconds < 1000 * seconds) {
        const Clock::time_point started = Clock::now();
        session.advance(std::max(lap.iterations / 8, 1));
        const std::chrono::duration<double, std::milli> taken = Clock::now() - started;
        const Readouts readouts = session.readouts();
        paces.push_back(taken.count() / std::max(readouts.iterations - lap.iterations, 1));
        lap.milliseconds += taken.count();
        lap.iterations = readouts.iterations;
        lap.residual = readouts.residual;
        runner.laps.push_back(lap);
    }
    std::sort(paces.begin(), paces.end());
    for (Lap& one : std::span(runner.laps).subspan(1))
        one.milliseconds = one.iterations * paces[(paces.size() - 1) / 2];
    return runner;
}

} // namespace

std::vector<Runner> race(const Session& session, double seconds) {
    Session start = session.fork();
    if (start.next_stage() == Stage::carry) start.step();
    // Naming a solver would change the keys that are not named, and with them the equation.
    for (const std::string_view key : method_keys)
        start.apply(
            Set{std::string(key), find_parameter<Scene>(key).get(session.scene()).value_or(false)});
    for (const Set& set :
         {Set{"engine", "cpu"}, Set{"ink.scale", 1}, Set{"pressure.warm_start", false},
          Set{"pressure.tolerance", finish_line}, Set{"pressure.sweeps", most_iterations},
          Set{"pressure.max_iterations", most_iterations}})
        start.apply(set);
    while (start.next_stage() != Stage::solve) start.advance();
    std::vector<Runner> runners;
    runners.reserve(pressure_solvers.size());
    for (std::size_t solver = 0; solver < pressure_solvers.size(); ++solver)
        runners.push_back(run(start.fork(), solver, seconds));
    return runners;
}

} // namespace whorl::analysis
