#pragma once

#include "render/display_settings.h"
#include "whorl/scene.h"

#include <span>

namespace whorl::render {

/// The mapping from a view's values to colours, shared by the picture and its legend.
struct ColorMap {
    std::span<const Color> stops;    ///< Empty for ink, which is tone-mapped instead.
    double DisplaySettings::* range; ///< The setting that holds the map's range.
    bool is_signed = false;          ///< Zero is in the middle.
    double power = 1;                ///< Above 1, small values get more of the colours.

    /// The colour at `t` along the scale, from 0 to 1. For ink it is that of white ink.
    [[nodiscard]] Color color(double t) const;
    /// The value at `t` along the scale, relative to `middle_of(display)`.
    [[nodiscard]] double value(double t, const DisplaySettings& display) const;
};

[[nodiscard]] const ColorMap& color_map(const DisplaySettings& display);

/// The value in the middle of a signed scale. Only the temperature has no natural zero.
[[nodiscard]] inline double middle_of(const DisplaySettings& display) {
    return display.view == View::temperature ? display.middle_temperature : 0;
}

/// Ink × exposure that is shown as full white.
inline constexpr double white_ink = 4;

} // namespace whorl::render
