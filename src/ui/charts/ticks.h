#pragma once

#include "base/function_ref.h"
#include "scene/keys/parameter.h"

namespace whorl::ui {

using TickVisitor = FunctionRef<void(double value, std::string_view label)>;

/// Returns the smallest of 1, 2 and 5 times a power of ten that cuts `span` into `max_parts` parts
/// or fewer.
[[nodiscard]] double round_step(double span, double max_parts);

/// Visits an axis's ticks. A linear axis has one at each multiple of `step`.
void for_ticks(const SliderRange& axis, double step, TickVisitor visit);

} // namespace whorl::ui
