#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Red-black Gauss-Seidel on x = own × b + near × (the sum of x's four neighbours).
/// A neighbour past a wall is the cell's own last value, reflected.
struct Relaxation {
    float own = 0;
    float near = 0;
    Reflection reflection;
    int sweeps = 0;
    /// A sweep leaves the whole residual on its first colour, 1.4 times as large in RMS as if it
    /// were spread. Halving the last half-sweep's update spreads it.
    bool even_out = false;
};

/// The ghost cells of `system.x` must be right on entry, and are on exit.
void relax(LinearSystem& system, const Relaxation& relaxation, const Team& team);

/// Sets the ghost cells that mirror row `y`.
void reflect(CheckerField& field, int y, Reflection reflection);

} // namespace whorl::cpu
