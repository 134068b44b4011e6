#pragma once

#include "whorl/command.h"

#include <vector>

namespace whorl {

/// The edits after which `Reset` lays no ink. A start that lays nothing else is removed, and the
/// others keep their motion and heat. There are none if no start has ink.
[[nodiscard]] std::vector<Command> removal_of_starting_ink(const Scene& scene);

} // namespace whorl
