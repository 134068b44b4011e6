#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Adds the scene's starts, from the `first` on, to `state`.
void add_starts(State& state, const Scene& scene, std::size_t first = 0);

} // namespace whorl::cpu
