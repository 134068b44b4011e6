#pragma once

#include "app/options.h"
#include "whorl/session.h"

namespace whorl::app {

/// Reads the scene and its settings and starts it, on `threads` unless the options say otherwise.
[[nodiscard]] Session open_session(const SourceOptions& options, int threads);

void open_window(const SourceOptions& options);
void run_headless(const SourceOptions& source, const RunOptions& options);
/// Throws `RunError` after a miss.
void run_validation(const SourceOptions& source, const std::vector<std::string>& names);
void list_scenes();
void list_parameters();

} // namespace whorl::app
