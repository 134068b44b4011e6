#pragma once

#include "method/state.h"

namespace whorl {

/// If the state has an absorbance, sets it from the ink's light and dark parts, as if each cell
/// held ink of one colour. This serves ink that was added or loaded with no absorbance of its own.
void estimate_absorbance(State& state);

} // namespace whorl
