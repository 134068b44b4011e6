#pragma once

#include "app/frame_writer.h"
#include "app/open_session.h"
#include "render/display_settings.h"

/// From the options of `whorl render` to what it makes. Each fault is an `InputError`.
namespace whorl::app {

/// Refuses options that do not go together.
[[nodiscard]] Destination destination_of(const SpanOptions& span, const RenderOptions& options);

/// The scene's look, then the document's, then the options.
[[nodiscard]] render::DisplaySettings look_of(const OpenedSource& opened,
                                              const RenderOptions& options);

/// A frame's size and its kind of pixel, with no pixels yet.
[[nodiscard]] Picture model_frame(const Scene& scene, const render::DisplaySettings& look,
                                  const Destination& to, const RenderOptions& options);

/// When the frames are taken.
struct Schedule {
    double begin = 0;
    double interval = 0;
    /// How many are taken. With none, all until the goal, wherever that turns out to be.
    std::optional<std::int64_t> count{};
    /// Of a loop: so many of the first frames are not shown by themselves, but faded in at the end.
    std::int64_t faded = 0;

    [[nodiscard]] double time(std::int64_t frame) const {
        return begin + static_cast<double>(frame + 1) * interval;
    }
    /// How many frames are written if the goal is at `end`. There is always one.
    [[nodiscard]] std::int64_t frames_until(double end) const;
};

/// For a run from `now` to `end`.
[[nodiscard]] Schedule schedule_of(const Destination& to, const SpanOptions& span, double now,
                                   double end);

} // namespace whorl::app
