#pragma once

#include "cpu/scratch.h"

namespace whorl::cpu {

struct Substeps {
    int count = 1;
    int reach = 1; ///< No shift is longer than this many cells.

    /// A step that would need more moves the ink only as far as these can.
    static constexpr int most = 1000;
};

/// Cuts `dt` into substeps in which no cell of the ink folds over, and sets the `shifts` of the
/// scratch's `remap`. On a finer grid, each component is a quadratic B-spline along its own axis
/// and linear across it: the divergence of that is the interpolated divergence of the velocity.
Substeps find_shifts(const Velocity& velocity, double dt, Scratch& scratch);

} // namespace whorl::cpu
