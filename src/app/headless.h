#pragma once

#include "app/commands.h"
#include "app/progress.h"

#include <filesystem>

/// What `run` and `render` share.
namespace whorl::app {

/// A document goes on from its present if the span has an end, and is replayed if it has none.
[[nodiscard]] bool replays(const SourceOptions& source, const SpanOptions& span);

/// With flat memory. A scene that leaves the fluid no way is refused.
[[nodiscard]] Opened open_headless(const SourceOptions& source, const SpanOptions& span);

/// Where a run ends. A replay may change the time step, so how far that is can change too.
class Goal {
public:
    /// Throws `InputError` if `--from` is past it.
    Goal(const SpanOptions& span, const Timeline& timeline);

    [[nodiscard]] bool is_reached(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_done(const Timeline& timeline) const;
    [[nodiscard]] std::int64_t steps_left(const Timeline& timeline) const;
    [[nodiscard]] double time(const Timeline& timeline) const;

    /// Makes one step toward it.
    void step(Timeline& timeline, Progress& progress) const;

private:
    SpanOptions span_;
    std::int64_t first_step_;
};

/// With those above it. Throws `RunError`.
void make_folder_for(const std::filesystem::path& file);

/// Throws as writing it would, so that a long run does not end in vain.
void check_writable(const std::filesystem::path& file);

void warn_before_run(const Scene& scene);
void warn_after_run(const Scene& scene, const Readouts& readouts);

} // namespace whorl::app
