#pragma once

#include "method/state.h"

namespace whorl {

/// Adds the scene's initial conditions, from the start `first` on, to `state`. What a start that
/// covers everything adds to an intensive scalar is left to the caller, as it changes the ambient.
void add_starts(State& state, const Scene& scene, std::size_t first = 0);

/// Adds one start to a scalar on any grid. It leaves out a background and the ghost cells.
void add_start_scalar(State& state, const Scene& scene, std::size_t index, Scalar& scalar);
/// Writes the share of each sample that a start's shape covers into a field of zeros.
void find_start_coverage(const State& state, const Scene& scene, std::size_t index,
                         Field& coverage);

} // namespace whorl
