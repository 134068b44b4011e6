#pragma once

#include "app/options.h"

namespace whorl::app {

void open_window(const SourceOptions& options);
void run_headless(const SourceOptions& source, const SpanOptions& span, const RunOptions& options);
void run_render(const SourceOptions& source, const SpanOptions& span, const RenderOptions& options);
/// Throws `RunError` after a miss.
void run_validation(const SourceOptions& source, const std::vector<std::string>& names);
void list_scenes();
void list_parameters();

} // namespace whorl::app
