#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

/// The command line and the console. One executable serves both a prompt and a double click.
namespace whorl::os {

/// Returns the arguments of `main` in UTF-8. Windows hands them to `main` in a code page instead.
[[nodiscard]] std::vector<std::string> utf8_arguments(int count, const char* const* arguments);

/// Writes UTF-8 text and flushes it. A file or a pipe gets the bytes unchanged. On failure, returns
/// false and sets `errno`.
bool write_text(std::FILE* stream, std::string_view text);

/// Call this before the window opens. On Windows, it closes a console that was opened for this
/// process alone, as by a double click, and makes short sleeps exact enough to pace frames.
void prepare_for_window();

/// Shows the message in a box, and waits for the user, if the process was started so that nobody
/// can read its standard error. That happens only on Windows.
void show_unread_error(std::string_view message);

} // namespace whorl::os
