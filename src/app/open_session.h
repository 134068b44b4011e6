#pragma once

#include "app/options.h"
#include "gpu/solver.h"
#include "session/timeline.h"

namespace whorl::app {

/// For a run with no window: all cores, and a GPU engine that fails rather than falls back.
[[nodiscard]] gpu::Options headless_engines();

/// Reads the scene and its settings and starts it. `--threads` wins over the engines' own number.
[[nodiscard]] Session open_session(const SourceOptions& options, const gpu::Options& engines);

/// A SOURCE, running.
struct Opened {
    Timeline timeline;
    bool is_document = false;
    std::vector<Set> look{}; ///< A document's.
    std::string warning{};   ///< About the first key that has no effect.
};

/// Whether SOURCE names a document.
[[nodiscard]] bool names_document(const SourceOptions& options);

/// As `open_session`, but SOURCE may be a document. That goes on from its present with the settings
/// as edits or, to `replay`, stands at time zero with its recording ahead and the settings in force
/// all through. A `budget` of no bytes keeps the memory flat.
[[nodiscard]] Opened open_source(const SourceOptions& options, const gpu::Options& engines,
                                 bool replay, Keyframes::Budget budget);

} // namespace whorl::app
