#pragma once

#include "base/function_ref.h"
#include "whorl/command.h"

namespace whorl {

/// Calls `stir` with the pieces of `stroke` that fall in the time [begin, end).
void play_stroke(const Stroke& stroke, double begin, double end,
                 FunctionRef<void(const Stir&)> stir);

} // namespace whorl
