#pragma once

// The means and variances in time of the forces and the fields, from "measure.from" on. They are
// updated by Welford's method, so a small fluctuation about a large mean loses no digits.

namespace whorl {

struct Simulation;
struct State;

/// Adds the step that has just ended, for the part of it that is after "measure.from".
void gather_statistics(const Simulation& sim);

void restart_statistics(State& state);

} // namespace whorl
