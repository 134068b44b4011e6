#pragma once

#include "method/discretization.h"

namespace whorl {

// The ambient temperature is that of most of the fluid: the median. Adding a constant to all
// temperatures therefore adds it to the ambient too, and leaves the buoyancy as it was.

/// The ambient of the initial conditions, which are stored with `offset`.
[[nodiscard]] double ambient_of_starts(const Field& temperature, ScalarOffset offset);

/// The ambient of loaded temperatures, which have no offset. It stays `ambient` if they are near
/// that, as those of an earlier run of the same scene are.
[[nodiscard]] double ambient_of_loaded(FieldView temperatures, double ambient);

} // namespace whorl
