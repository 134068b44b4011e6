#pragma once

#include "whorl/command.h"

#include <vector>

namespace whorl {

/// The edits that remove all ink from the initial condition. A start that adds only ink is removed,
/// and the others keep their velocity and heat.
[[nodiscard]] std::vector<Command> removal_of_starting_ink(const Scene& scene);

} // namespace whorl
