#pragma once

#include "core/parameter.h"
#include "ui/theme.h"

#include <span>
#include <vector>

namespace whorl::ui {

/// A rectangle of the window in which values are plotted. Its axes are scaled as sliders are.
struct Chart {
    ImVec2 low;
    ImVec2 high;
    SliderRange x;
    SliderRange y;

    /// A value past an axis is put at its end.
    [[nodiscard]] ImVec2 place(Vec2 value) const;
    /// Points that would crowd on the screen are left out. `washed` tints all that is under it.
    void draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                    bool washed = false) const;
    /// A line and a number at each power of ten of two logarithmic axes.
    void draw_decades(ImDrawList& list) const;
};

} // namespace whorl::ui
