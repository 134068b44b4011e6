#pragma once

#include "whorl/command.h"

#include <vector>

namespace whorl {

/// Returns the commands that turn one valid scene into another while its flow goes on, including
/// which method keys are specified. Throws `InputError` if they differ in their strokes or starts,
/// which no command can change.
[[nodiscard]] std::vector<Command> scene_diff(const Scene& from, const Scene& to);

} // namespace whorl
