#pragma once

#include "app/run_end.h"
#include "app/studio.h"

#include <optional>

namespace whorl::app {

/// Follows one timeline through a studio. Ctrl+C makes it throw `RunError`.
class Take {
public:
    /// Simulated seconds before a frame in which tracers and streaks are kept moving.
    static constexpr double run_up = 0.5;

    Take(Studio& studio, Timeline& timeline, const RunEnd& run_end, Progress& progress)
        : studio_(studio), timeline_(timeline), run_end_(run_end), progress_(progress) {}

    /// To the last step at or before `time`, but not past the goal. The frame is carried on for the
    /// rest, as in the window.
    void go_to(double time);
    /// The same, where no frame will be made.
    void skip_to(double time);

    /// Valid until the next call.
    [[nodiscard]] render::Flow flow();
    [[nodiscard]] Picture picture();
    /// Leaves the frame out, but keeps the trails as if it had been made.
    void pass();

private:
    [[nodiscard]] bool can_step_within(double time) const;
    void step();
    [[nodiscard]] render::Flow flow_with_trails();

    Studio& studio_;
    Timeline& timeline_;
    const RunEnd& run_end_;
    Progress& progress_;
    live::Snapshot snapshot_;
    std::vector<render::RenderCache> easels_;
    std::uint64_t serial_ = 1;
    std::uint64_t captured_ = 0;
    double lead_ = 0;
    std::optional<double> drawn_at_;
};

} // namespace whorl::app
