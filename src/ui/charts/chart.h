#pragma once

#include "scene/keys/parameter.h"
#include "ui/widgets/theme.h"

#include <span>
#include <string_view>

namespace whorl::ui {

/// A rectangle of the window in which values are plotted. Its axes are scaled as sliders are.
struct Chart {
    ImVec2 low;
    ImVec2 high;
    SliderRange x;
    SliderRange y;

    /// A value past an axis is put at its end.
    [[nodiscard]] ImVec2 to_window(Vec2 value) const;
    /// Of points that would crowd on the screen, it draws the extremes. `filled` tints all that is
    /// under it.
    void draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                    bool filled = false) const;
    /// A line and a number at each power of ten of two logarithmic axes.
    void draw_decades(ImDrawList& list) const;

    /// Widens a linear y axis to round numbers, so that it holds still while its values sway.
    void round_y_range();
    /// Lines and numbers at round values of two linear axes, and the name of each.
    void draw_axes(ImDrawList& list, std::string_view x_name, std::string_view y_name) const;
};

/// Returns the smallest of 1, 2 and 5 times a power of ten that cuts `span` into `max_parts` parts
/// or fewer.
[[nodiscard]] double round_step(double span, double max_parts);

} // namespace whorl::ui
