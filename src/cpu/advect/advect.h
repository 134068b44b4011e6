#pragma once

#include "cpu/scratch.h"

#include <span>

namespace whorl::cpu {

/// What carries some fields, and for how long. Their grid is the velocity's or a whole number of
/// times finer. Each scheme multiplies them by `keep` as it ends, and leaves each row's sum
/// from before that in the first of the scratch's `totals`.
struct Transport {
    const Velocity& velocity;
    double dt;
    float keep;
};

/// to(x) = from(x − dt × velocity(x)), interpolated bilinearly, with the departure point stopped at
/// the walls.
void advect_semi_lagrangian(std::span<Field> to, std::span<const Field> from, Transport transport,
                            Scratch& scratch);

/// With A the step above along a midpoint backtrace and R its reverse, to = A f + (f − R A f) / 2,
/// clamped to the four samples that A f came from. `predicted` is working space.
void advect_maccormack(std::span<Field> to, std::span<const Field> from, std::span<Field> predicted,
                       Transport transport, Scratch& scratch);

/// to = from − dt × velocity · ∇from, with upwind differences. Unstable past one cell a step.
void advect_forward(std::span<Field> to, std::span<const Field> from, Transport transport,
                    Scratch& scratch);

/// Hands the ink from cell to cell, so that it keeps its sum and its sign. Returns the substeps.
/// `x_first` should alternate from step to step.
int advect_conservative(Ink& ink, Transport transport, bool x_first, Scratch& scratch);

} // namespace whorl::cpu
