#pragma once

#include "app/export/export_context.h"

namespace whorl::app {

// Some settings of an export depend on all of its frames. For more than one frame, a copy of the
// run goes ahead to find them.

/// Rounds a scale up to three digits, so that it can be typed. A scale of nearly zero becomes 1.
[[nodiscard]] double rounded_scale(double scale);

/// Returns the largest component of the velocity in any frame.
[[nodiscard]] double survey_flow_scale(const ExportContext& context);

/// What the frames show, in fractions of the uncropped picture.
struct SpriteSurvey {
    std::optional<Bounds> content; ///< It is empty if they show nothing.
    Vec2 max_velocity{0, 0}; ///< Of what is seen, along each axis. It is found only `with_motion`.
};

[[nodiscard]] SpriteSurvey survey_sprite(const ExportContext& context, render::DisplaySettings look,
                                         bool with_motion);

} // namespace whorl::app
