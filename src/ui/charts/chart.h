#pragma once

#include "ui/charts/plot.h"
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

    /// A value outside an axis is clamped to its end.
    [[nodiscard]] ImVec2 to_window(Vec2 value) const;
    /// Draws a curve, `decimated` to the screen. `filled` tints the area under it.
    void draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                    bool filled = false) const;

    /// Widens a linear y axis to round numbers, so that it holds still while its values oscillate.
    void round_y_range();
    /// Draws the background, the names of the axes, and grid lines and numbers at round values.
    void draw_axes(ImDrawList& list, std::string_view x_name, std::string_view y_name) const;
};

/// Draws a plot's title, legend and chart between two corners of the current window.
void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high);

} // namespace whorl::ui
