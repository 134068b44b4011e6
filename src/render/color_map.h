#pragma once

#include "render/look.h"
#include "whorl/scene.h"

#include <span>

namespace whorl::render {

/// How a picture's values become colours. Legends and the picture both take theirs from here.
struct ColorMap {
    std::span<const Color> stops; ///< Ink has none: it is shown as light.
    double Look::*range;          ///< The setting that stretches it.
    bool is_signed = false;       ///< Zero is in the middle.
    double power = 1;             ///< Above 1, small values get more of the colours.

    /// The colour at the share `t` of the scale; for ink, that of white ink.
    [[nodiscard]] Color color(double t) const;
    /// The value that is shown in that colour, from `middle_of` the look.
    [[nodiscard]] double value(double t, const Look& look) const;
};

[[nodiscard]] const ColorMap& color_map(const Look& look);

/// The value in the middle of a signed scale. Only the temperature has no natural zero.
[[nodiscard]] inline double middle_of(const Look& look) {
    return look.view == View::temperature ? look.middle_temperature : 0;
}

/// Ink × exposure that is shown as full white.
inline constexpr double white_ink = 4;

} // namespace whorl::render
