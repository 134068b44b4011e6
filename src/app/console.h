#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace whorl::app {

/// Writes to standard output. Throws `RunError` if that fails.
void print(std::string_view text);

/// Writes "whorl: " and the message to standard error, as one line.
void print_diagnostic(std::string_view message);

/// Prints a warning about the command, as opposed to its scene, and keeps it for the readouts.
void warn(const std::string& warning);
[[nodiscard]] const std::vector<std::string>& command_warnings();

} // namespace whorl::app
