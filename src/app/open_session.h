#pragma once

#include "app/cli/options.h"
#include "gpu/solver.h"
#include "session/timeline.h"

namespace whorl::app {

/// Returns the engine options of a headless run: all cores, and no fallback if the GPU fails.
[[nodiscard]] gpu::Options headless_engines();

/// Reads the scene, applies `--set` and starts a session. `--threads` overrides `engines`.
[[nodiscard]] Session open_session(const SourceOptions& options, const gpu::Options& engines);

/// The running session that the command line's SOURCE was opened into.
struct OpenedSource {
    Timeline timeline;
    bool is_document = false;
    std::vector<Set> look{}; ///< The display settings that a document was saved with.
    std::string warning{};   ///< The warning about the first key that has no effect, if any.
};

[[nodiscard]] bool source_is_document(const SourceOptions& options);

/// Like `open_session`, but SOURCE may also be a document. It resumes from its saved state, with
/// the settings applied as edits. With `replay`, it starts at time zero with its recording still to
/// play, and the settings hold throughout. `budget` limits the memory for keyframes.
[[nodiscard]] OpenedSource open_source(const SourceOptions& options, const gpu::Options& engines,
                                       bool replay, Keyframes::Budget budget);

} // namespace whorl::app
