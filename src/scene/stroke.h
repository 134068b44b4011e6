#pragma once

#include "base/function_ref.h"
#include "whorl/command.h"

namespace whorl {

/// Calls `stir` for each piece of a scripted stroke that falls in the time interval [begin, end).
void play_stroke(const Stroke& stroke, double begin, double end,
                 FunctionRef<void(const Stir&)> stir);

} // namespace whorl
