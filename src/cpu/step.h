#pragma once

#include "cpu/state.h"
#include "whorl/scene.h"

namespace whorl::cpu {

/// One step of Stam's stable fluids, from `time` to `time + scene.time.step`.
void step(State& state, const Scene& scene, double time, Scratch& scratch);

} // namespace whorl::cpu
