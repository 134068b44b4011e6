#pragma once

#include "cpu/pressure/poisson.h"
#include "cpu/solids/solids.h"
#include "cpu/state.h"

namespace whorl::cpu {

// The equation is solved for x = p dt / h, which is a speed and so has the velocity's range. Its
// right side is b = −h ∇·u / 4.

/// Sets b and the row's `right_side`, and its `speed` too if `gauge`.
void pose_row(const Velocity& velocity, Equation& equation, bool gauge, Row row);

/// Sets the row's `right_side` anew.
void weigh_row(Equation& equation, Row row);

/// Sets x, but not its ghost cells: to zero, or to the state's pressure times `from_pressure`.
void guess_row(const State& state, float from_pressure, CheckerField& x, Row row);

/// Takes h ∇x from the velocity, but not in `solids`, which may be null.
void correct_row(const CheckerField& x, Velocity& velocity, const Solids* solids, Row row);

/// Adds x times `to_pressure` to `pressure`, or replaces it.
void pressure_row(const CheckerField& x, float to_pressure, bool add, Field& pressure, Row row);

} // namespace whorl::cpu
