#pragma once

#include "app/export/offscreen_renderer.h"
#include "app/run_end.h"

#include <optional>

namespace whorl::app {

/// Steps one timeline to the times of the frames, and has them drawn. Ctrl+C throws `RunError`.
class ExportRun {
public:
    /// Tracers and streaks are kept moving for this many simulated seconds before a frame.
    static constexpr double warm_up_seconds = 0.5;

    ExportRun(OffscreenRenderer& renderer, Timeline& timeline, const RunEnd& run_end,
              Progress& progress)
        : renderer_(renderer), timeline_(timeline), run_end_(run_end), progress_(progress) {}

    /// Goes to the last step at or before `time`, but not past the goal. The frame is extrapolated
    /// over the rest of the time, as in the window.
    void go_to(double time);
    /// Does the same without moving the trails, for a stretch in which no frame is made.
    void skip_to(double time);

    /// Goes to the goal, and returns its flow with the mean velocity of the steps on the way. That
    /// is kept in `mean`.
    [[nodiscard]] render::Flow average_to_goal(render::MeanFlow& mean);

    /// Returns the present flow, which is valid until the next call.
    [[nodiscard]] render::Flow flow();
    [[nodiscard]] Frame frame();
    /// Leaves the frame out, but keeps the trails as if it had been made.
    void skip_frame();

private:
    [[nodiscard]] bool can_step_within(double time) const;
    void step();
    [[nodiscard]] render::Flow flow_with_trails();

    OffscreenRenderer& renderer_;
    Timeline& timeline_;
    const RunEnd& run_end_;
    Progress& progress_;
    live::Snapshot snapshot_;
    std::vector<render::RenderCache> caches_;
    std::uint64_t serial_ = 1;
    std::uint64_t captured_ = 0;
    double lead_ = 0;
    std::optional<double> drawn_at_;
};

} // namespace whorl::app
