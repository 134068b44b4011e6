#pragma once

#include "app/cli/options.h"

/// The subcommands, which `main` dispatches to.
namespace whorl::app {

void open_window(const SourceOptions& options);
void run_headless(const SourceOptions& source, const SpanOptions& span, const RunOptions& options);
void run_render(const SourceOptions& source, const SpanOptions& span, const RenderOptions& options);
/// Throws `RunError` if a run fails, once the others have been written.
void run_study(const SourceOptions& source, const SpanOptions& span, const StudyOptions& options);
/// Throws `RunError` if a case is outside its bounds.
void run_validation(const SourceOptions& source, const std::vector<std::string>& names);

} // namespace whorl::app
