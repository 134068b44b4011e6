#pragma once

#include "method/state.h"

namespace whorl {

/// Adds the scene's starts, from the `first` on, to `state`. What those that cover everything add
/// to an intensive scalar is left to the caller, because it changes the ambient value.
void add_starts(State& state, const Scene& scene, std::size_t first = 0);

} // namespace whorl
