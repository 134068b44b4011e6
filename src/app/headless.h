#pragma once

#include "app/open_session.h"

/// What `run` and `render` share.
namespace whorl::app {

/// A document goes on from its present if the span has an end, and is replayed if it has none.
[[nodiscard]] bool replays(const SourceOptions& source, const SpanOptions& span);

/// With flat memory. A scene that leaves the fluid no way is refused.
[[nodiscard]] Opened open_headless(const SourceOptions& source, const SpanOptions& span);

void warn_before_run(const Scene& scene);
void warn_after_run(const Scene& scene, const Readouts& readouts);

} // namespace whorl::app
