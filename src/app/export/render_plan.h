#pragma once

#include "app/export/frame_writer.h"
#include "app/export/offscreen_renderer.h"
#include "app/open_session.h"
#include "render/display_settings.h"

/// Turns the options of `whorl render` into a plan of what to make. Bad ones throw `InputError`.
namespace whorl::app {

/// Works out what kind of file to write, and refuses options that do not go together.
[[nodiscard]] Destination destination_of(const SpanOptions& span, const RenderOptions& options);

/// Starts from the scene's look, and applies the document's and then the options.
[[nodiscard]] render::DisplaySettings look_of(const OpenedSource& opened,
                                              const RenderOptions& options);

/// Returns the format of the frames. `content` is the part of the picture that `--crop` is to show,
/// as fractions of it. The scale of the motion vectors is left to the caller.
[[nodiscard]] FrameFormat format_of(const Scene& scene, const render::DisplaySettings& look,
                                    const Destination& to, const RenderOptions& options,
                                    const std::optional<Bounds>& content = {});

/// When the frames are taken.
struct Schedule {
    double begin = 0;
    double interval = 0;
    /// How many are taken. If it is empty, they go on until the goal, wherever that may be.
    std::optional<std::int64_t> count{};
    /// In a loop, so many of the first frames are left out there, and faded in at the end.
    std::int64_t faded = 0;

    [[nodiscard]] double time(std::int64_t frame) const {
        return begin + static_cast<double>(frame + 1) * interval;
    }
    /// Returns how many frames are written if the goal is at `end`, which is at least one.
    [[nodiscard]] std::int64_t frames_until(double end) const;
};

/// Schedules the frames of a run from `now` to `end`.
[[nodiscard]] Schedule schedule_of(const Destination& to, const SpanOptions& span, double now,
                                   double end);

} // namespace whorl::app
