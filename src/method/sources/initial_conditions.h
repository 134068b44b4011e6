#pragma once

#include "method/state.h"

namespace whorl {

/// Adds the scene's initial conditions, from the start `first` on, to `state`. What a start that
/// covers everything adds to an intensive scalar is left to the caller, as it changes the ambient.
void add_starts(State& state, const Scene& scene, std::size_t first = 0);

} // namespace whorl
