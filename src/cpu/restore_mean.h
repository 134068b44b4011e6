#pragma once

#include "cpu/scratch.h"

namespace whorl::cpu {

/// Scales a channel of ink so that its mean is `mean` again, after work that keeps it only nearly.
/// A channel of both signs, whose mean may be far off or next to nothing, is then left alone.
void restore_mean(Field& channel, double mean, Scratch& scratch);

} // namespace whorl::cpu
