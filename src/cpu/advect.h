#pragma once

#include "cpu/state.h"

#include <span>

namespace whorl::cpu {

/// Semi-Lagrangian advection: to(x) = keep × from(x − dt × velocity(x)), interpolated bilinearly,
/// with the departure point stopped at the walls. The fields, two or more, share one backtrace.
/// Their grid is the velocity's or a whole number of times finer.
void advect(std::span<Field> to, std::span<const Field> from, const Velocity& velocity, double dt,
            float keep, Scratch& scratch);

} // namespace whorl::cpu
