#pragma once

#include "cpu/state.h"

namespace whorl::cpu {

/// Adds the scene's starting fields to `state`.
void add_starts(State& state, const Scene& scene);

} // namespace whorl::cpu
