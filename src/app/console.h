#pragma once

#include <string_view>

namespace whorl::app {

/// To standard output. Throws `RunError` if that fails.
void print(std::string_view text);

/// One line to standard error.
void complain(std::string_view message);

} // namespace whorl::app
