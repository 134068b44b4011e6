#pragma once

#include "method/discretization.h"

namespace whorl {

// The ambient temperature is that of most of the fluid: the median. It is found as temperatures are
// given, so that it moves with any constant that is added to them.

/// For a field as the starts have left it, on `scale`.
[[nodiscard]] double ambient_of_starts(const Field& temperature, ScalarOffset scale);

/// For true temperatures that are loaded. If they are near `ambient`, as those of an earlier run of
/// the same scene are, that stays.
[[nodiscard]] double ambient_of_loaded(FieldView temperatures, double ambient);

} // namespace whorl
