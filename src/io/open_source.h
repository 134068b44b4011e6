#pragma once

#include "session/timeline.h"

#include <functional>
#include <optional>

namespace whorl::io {

/// What to open, as the command line, a link or a script gives it.
struct SourceRequest {
    /// A built-in scene's name, or a path. Without one, it is the default scene.
    std::optional<std::string> source;
    std::vector<std::string> settings; ///< Each is KEY=VALUE.
};

/// The running session that a source was opened into.
struct OpenedSource {
    Timeline timeline;
    bool is_document = false;
    std::vector<Set> look{};             ///< The display settings that a document was saved with.
    std::vector<std::string> warnings{}; ///< About keys that have no effect.
};

using SolverFactory = std::function<std::unique_ptr<Solver>()>;

[[nodiscard]] bool source_is_document(const SourceRequest& request);

/// Reads a scene, applies the settings, and starts a session that records nothing.
[[nodiscard]] Session open_scene(const SourceRequest& request, const SolverFactory& make_solver,
                                 std::vector<std::string>& warnings);

/// Reads a scene or a document, applies the settings and starts a session. A document resumes from
/// its saved state, with the settings applied as edits. With `replay`, it starts at time zero with
/// its recording still to play, and the settings hold throughout. `budget` limits the memory for
/// keyframes.
[[nodiscard]] OpenedSource open_source(const SourceRequest& request,
                                       const SolverFactory& make_solver, bool replay,
                                       Keyframes::Budget budget);

} // namespace whorl::io
