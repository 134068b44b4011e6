#pragma once

namespace whorl {

// The results of reductions over a field. Their sums are taken in double.

struct FlowTotals {
    double energy = 0;
    double divergence = 0; ///< The root mean square.
    double max_speed = 0;  ///< At the centres of the cells.
};

/// Sums over all cells and channels of a scalar.
struct ScalarSums {
    double all = 0;
    double negative = 0; ///< Of the values below zero, as a positive number.
};

struct ValueRange {
    double min = 0;
    double max = 0;
};

} // namespace whorl
