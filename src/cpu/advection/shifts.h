#pragma once

#include "cpu/advection/advect.h"

namespace whorl::cpu {

struct Substeps {
    /// For ink in cells of side `h`, given the largest speed and the largest rates, in 1/s, at
    /// which a component changes along its own axis and across it. The speed along z is apart.
    Substeps(double speed, double stretch, double shear, double dt, double h,
             double deep_speed = 0);

    int count;
    int reach;      ///< No shift is longer than this many cells.
    int deep_reach; ///< The same along z, in cells that the first sweep has thinned.
    bool lagging;
    float cells_per_speed; ///< In one of them.

    /// A step that would need more moves the ink only as far as these can.
    static constexpr int most = 1000;
};

/// Cuts the transport into substeps in which no cell of the ink folds over, and sets the `shifts`
/// of `space`. On a finer grid, each component is a quadratic B-spline along its own axis and
/// linear across it: the divergence of that is the interpolated divergence of the velocity. It
/// would blur a closed face, so with solids or open sides each cell is refined by itself.
Substeps find_shifts(const Transport& transport, RemapSpace& space, Workers& workers);

} // namespace whorl::cpu
