#pragma once

#include "app/open_session.h"
#include "io/file_plan.h"
#include "io/input_file.h"

/// What `run` and `render` share.
namespace whorl::app {

/// A document goes on from its present if the span has an end, and is replayed if it has none.
[[nodiscard]] bool replays(const SourceOptions& source, const SpanOptions& span);

/// With flat memory. A scene that leaves the fluid no way is refused.
[[nodiscard]] Opened open_headless(const SourceOptions& source, const SpanOptions& span);

/// A plan that reads these inputs, and writes to standard output and standard error.
[[nodiscard]] io::FilePlan plan_reading(const io::InputList& inputs);

void warn_before_run(const Scene& scene);
void warn_after_run(const Scene& scene, const Readouts& readouts);

/// The session's readouts, with the warnings about the command added to its own.
[[nodiscard]] Readouts final_readouts(Session& session);

} // namespace whorl::app
