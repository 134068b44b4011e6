#pragma once

#include "whorl/command.h"

#include <vector>

namespace whorl {

/// The edits that turn one valid scene into another while its flow goes on. Throws `InputError` if
/// they differ in what no edit can change.
[[nodiscard]] std::vector<Command> amendments(const Scene& from, const Scene& to);

} // namespace whorl
