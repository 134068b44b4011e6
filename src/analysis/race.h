#pragma once

#include "whorl/session.h"

#include <vector>

namespace whorl::analysis {

/// How far a solver had got after some iterations.
struct Lap {
    int iterations = 0;
    /// At the solver's median pace, which a lap that had to wait for a core does not spoil.
    double milliseconds = 0;
    double residual = 0;
};

struct Runner {
    PressureSolver solver{};
    std::vector<Lap> laps; ///< The first is the start. Later ones grow further apart.
};

/// The residual at which a runner has finished.
inline constexpr double finish_line = 1e-5;

/// Gives each pressure solver the equation of the step that is under way, or else of the next one,
/// from zero, until it finishes or has run for `seconds`. Throws as `Session::fork` and `step` do.
[[nodiscard]] std::vector<Runner> race(const Session& session, double seconds = 0.1);

} // namespace whorl::analysis
