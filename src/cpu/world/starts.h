#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Adds the scene's starts, from the `first` on, to `state`. The heat of those that cover
/// everything is left to the caller, as it is the ambient temperature.
void add_starts(State& state, const Scene& scene, std::size_t first = 0);

} // namespace whorl::cpu
