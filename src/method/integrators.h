#pragma once

#include "method/step.h"

namespace whorl {

/// Stam's stable fluids (1999), for the presets `classic` and `vivid`.
void split_step(Step& step);

/// A second-order projection method, for the preset `accurate`.
void runge_kutta_step(Step& step);

} // namespace whorl
