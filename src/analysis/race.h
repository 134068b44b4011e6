#pragma once

#include "whorl/session.h"

#include <vector>

namespace whorl::analysis {

/// A solver's residual after some number of iterations.
struct ResidualSample {
    int iterations = 0;
    /// The iterations times the median time of one, so that a wait for a core does not distort it.
    double milliseconds = 0;
    double residual = 0;
};

/// The convergence history of one pressure solver.
struct SolverHistory {
    PressureSolver solver{};
    std::vector<ResidualSample> samples; ///< From iteration 0, at growing intervals.
};

/// The relative residual at which a solver has finished the race.
inline constexpr double race_tolerance = 1e-5;

/// Races the pressure solvers: each solves the Poisson equation of the current or next step from
/// zero, until it finishes or has run for `seconds`. Throws as `Session::fork` and `step` do.
[[nodiscard]] std::vector<SolverHistory> race(const Session& session, double seconds = 0.1);

} // namespace whorl::analysis
