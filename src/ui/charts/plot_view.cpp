#include "ui/charts/plot_view.h"

#include "ui/charts/chart.h"
#include "ui/widgets/text.h"

#include <algorithm>

namespace whorl::ui {
namespace {

constexpr float key_line = 18; ///< Points.

void draw_marker(ImDrawList& list, ImVec2 at, const Series& series) {
    const float arm = points(3.5F);
    if (series.style == Series::Style::rings)
        return list.AddCircle(at, points(4), series.color, 0, points(1.4F));
    list.AddLine({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, series.color, points(1.4F));
    list.AddLine({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, series.color, points(1.4F));
}

bool is_line(const Series& series) {
    return series.style == Series::Style::curve || series.style == Series::Style::faint;
}

ImU32 shade_of(const Series& series) {
    return faded(series.color, series.style == Series::Style::faint ? 100 : 255);
}

/// Puts things side by side, on as many lines as they need.
struct LineLayout {
    float left;
    float right;
    ImVec2 at;

    ImVec2 place(float width) {
        if (at.x > left && at.x + width > right) at = {left, at.y + points(key_line)};
        const ImVec2 corner = at;
        at.x += width + points(14);
        return corner;
    }
};

/// The legend and the numbers. Returns where they end.
float draw_plot_legend(ImDrawList& list, const Plot& plot, ImVec2 corner, float right) {
    LineLayout line{corner.x, right, corner};
    for (const Series& series : plot.series) {
        if (series.name.empty()) continue;
        const ImVec2 at = line.place(points(19) + size_of(series.name, Font::small).x);
        const float middle = at.y + points(7);
        if (is_line(series))
            list.AddLine({at.x, middle}, {at.x + points(14), middle}, shade_of(series), points(2));
        else
            draw_marker(list, {at.x + points(7), middle}, series);
        write_at(list, {at.x + points(19), at.y}, 0, series.name, colors::text, Font::small);
    }
    for (const auto& [name, text, color] : plot.numbers) {
        // Each number has room for a long spelling, so that the rest stand still.
        const float swatch = color != 0 ? points(19) : 0;
        const float indent = swatch + size_of(name, Font::small).x + points(5);
        const ImVec2 at =
            line.place(indent + std::max(points(44), size_of(text, Font::small).x - points(6)));
        const float middle = at.y + points(7);
        list.AddLine({at.x, middle}, {at.x + points(14), middle}, color, points(2));
        write_at(list, {at.x + swatch, at.y}, 0, name, colors::muted, Font::small);
        write_at(list, {at.x + indent, at.y}, 0, text, colors::text, Font::small);
    }
    return line.at.y + points(key_line);
}

} // namespace

void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, {low.x, low.y + points(4)}, 0, plot.title, colors::text, Font::strong);
    const float top = draw_plot_legend(list, plot, {low.x, low.y + points(30)}, high.x) + points(4);
    Chart chart{{low.x + points(64), top},
                {high.x - points(10), high.y - points(36)},
                {plot.x.min, plot.x.max},
                {plot.y.min, plot.y.max}};
    if (chart.high.y - chart.low.y < points(20) || chart.high.x - chart.low.x < points(40)) return;
    chart.round_y_range();
    list.AddRectFilled(chart.low, chart.high, colors::surround);
    chart.draw_axes(list, plot.x_label, plot.y_label);
    for (const Series& series : plot.series) {
        if (is_line(series))
            chart.draw_curve(list, series.values, shade_of(series), points(2));
        else
            for (const Vec2 value : series.values)
                draw_marker(list, chart.to_window(value), series);
    }
}

} // namespace whorl::ui
