#pragma once

#include "whorl/scene.h"
#include "whorl/solver.h"

namespace whorl {

/// Stirs along the part of `stroke` that falls in the times [begin, end).
void play_stroke(const Stroke& stroke, double begin, double end, Solver& solver);

} // namespace whorl
