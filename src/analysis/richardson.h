#pragma once

#include "whorl/objects.h"

#include <optional>
#include <span>

namespace whorl::analysis {

/// What the results on ever finer grids say of the exact one.
struct Extrapolation {
    /// The observed order of convergence. It is empty if the results do not approach a limit from
    /// one side.
    std::optional<double> order;
    double value; ///< At a cell size of zero. With no order, it is the finest grid's.
    double error; ///< Half the length of the error bar about `value`.
};

/// Richardson extrapolation from the last three points, each a cell size and a result, in the order
/// of falling size. The error bar is Roache's grid convergence index, as Celik and others (2008)
/// give it: 1.25 times the correction, at an order of no more than `formal_order`. With no order,
/// it is 1.25 times the range of the three results, or three times if their differences do not
/// shrink. An order that exceeds the formal one by more than 1 also gets 1.25 times the range.
[[nodiscard]] Extrapolation extrapolate(std::span<const Vec2> points, double formal_order);

} // namespace whorl::analysis
