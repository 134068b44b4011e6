#pragma once

#include "render/look.h"
#include "whorl/scene.h"

#include <cmath>

namespace whorl::render {

/// The values that a view's colours run between.
struct Scale {
    double low = 0;
    double high = 1;
    double power = 1; ///< Above 1, small values get more of the legend.

    [[nodiscard]] double at(double share) const {
        return std::lerp(low, high, std::pow(share, power));
    }
};

[[nodiscard]] Scale scale_of(const Look& look);

/// The colour shown at the share `t` of a view's scale; for ink, that of white ink.
/// Legends and the picture both take their colours from here.
[[nodiscard]] Color map_color(View view, double t);

/// Ink × exposure that is shown as full white.
inline constexpr double white_ink = 4;

} // namespace whorl::render
