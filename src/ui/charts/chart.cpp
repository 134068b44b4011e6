#include "ui/charts/chart.h"

#include "base/function_ref.h"
#include "ui/charts/ticks.h"
#include "ui/widgets/numbers.h"
#include "ui/widgets/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

constexpr float legend_line = 18; // In points.

double y_step(const Chart& chart) {
    return round_step(chart.y.max - chart.y.min, (chart.high.y - chart.low.y) / points(26));
}

/// Draws text that reads from the bottom up, with the middle of its top edge at `at`.
void write_upward(ImDrawList& list, ImVec2 at, std::string_view text) {
    const int first = list.VtxBuffer.Size;
    at = {std::round(at.x), std::round(at.y + size_of(text, Font::small).x / 2)};
    list.PushClipRect({-1e5F, -1e5F}, {1e5F, 1e5F}); // Clipping would come before the rotation.
    write_at(list, at, 0, text, colors::text, Font::small);
    list.PopClipRect();
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
        ImVec2& corner = list.VtxBuffer[i].pos;
        corner = {at.x + corner.y - at.y, at.y - (corner.x - at.x)};
    }
}

void draw_marker(ImDrawList& list, ImVec2 at, const Series& series) {
    const float arm = points(3.5F);
    if (series.style == Series::Style::bars)
        return list.AddLine({at.x - arm, at.y}, {at.x + arm, at.y}, series.color, points(2));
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

/// Positions the legend's items side by side, on as many lines as they need.
struct LineLayout {
    float left;
    float right;
    ImVec2 at;

    ImVec2 next(float width) {
        if (at.x > left && at.x + width > right) at = {left, at.y + points(legend_line)};
        const ImVec2 corner = at;
        at.x += width + points(14);
        return corner;
    }
};

/// Draws the legend and the current values, and returns the y at which they end.
float draw_plot_legend(ImDrawList& list, const Plot& plot, ImVec2 corner, float right) {
    LineLayout line{corner.x, right, corner};
    for (const Series& series : plot.series) {
        if (series.name.empty()) continue;
        const ImVec2 at = line.next(points(19) + size_of(series.name, Font::small).x);
        const float middle = at.y + points(7);
        if (is_line(series))
            list.AddLine({at.x, middle}, {at.x + points(14), middle}, shade_of(series), points(2));
        else
            draw_marker(list, {at.x + points(7), middle}, series);
        write_at(list, {at.x + points(19), at.y}, 0, series.name, colors::text, Font::small);
    }
    for (const auto& [name, text, color] : plot.numbers) {
        // Each number gets a minimum width, so that the others do not move as it changes.
        const float swatch = color != 0 ? points(19) : 0;
        const float indent = swatch + size_of(name, Font::small).x + points(5);
        const ImVec2 at =
            line.next(indent + std::max(points(44), size_of(text, Font::small).x - points(6)));
        const float middle = at.y + points(7);
        list.AddLine({at.x, middle}, {at.x + points(14), middle}, color, points(2));
        write_at(list, {at.x + swatch, at.y}, 0, name, colors::muted, Font::small);
        write_at(list, {at.x + indent, at.y}, 0, text, colors::text, Font::small);
    }
    return line.at.y + points(legend_line);
}

} // namespace

void Chart::round_y_range() {
    const double step = y_step(*this);
    y = {std::floor(y.min / step + 1e-3) * step, std::ceil(y.max / step - 1e-3) * step};
}

void Chart::draw_axes(ImDrawList& list, std::string_view x_name, std::string_view y_name) const {
    const double x_step = round_step(x.max - x.min, (high.x - low.x) / points(48));
    list.AddRectFilled(low, high, colors::background);
    for_ticks(x, x_step, [&](double value, std::string_view label) {
        const float at = std::round(to_window({value, 0}).x);
        list.AddLine({at, low.y}, {at, high.y}, colors::control);
        write_at(list, {at, high.y + points(4)}, 0.5F, label, colors::muted, Font::small);
    });
    for_ticks(y, y_step(*this), [&](double value, std::string_view label) {
        const float at = std::round(to_window({0, value}).y);
        list.AddLine({low.x, at}, {high.x, at}, value == 0 ? colors::border : colors::control);
        write_at(list, {low.x - points(5), at - points(7)}, 1, label, colors::muted, Font::small);
    });
    list.AddRect(low, {high.x + 1, high.y + 1}, colors::border);
    write_at(list, {(low.x + high.x) / 2, high.y + points(20)}, 0.5F, x_name, colors::text,
             Font::small);
    write_upward(list, {low.x - points(64), (low.y + high.y) / 2}, y_name);
}

ImVec2 Chart::to_window(Vec2 value) const {
    return {std::lerp(low.x, high.x, static_cast<float>(slider_fraction(x, value.x))),
            std::lerp(high.y, low.y, static_cast<float>(slider_fraction(y, value.y)))};
}

void Chart::draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                       bool filled) const {
    std::vector<glm::vec2> curve(values.size());
    std::ranges::transform(values, curve.begin(),
                           [&](Vec2 value) { return from_imgui(to_window(value)); });
    curve = decimated(curve, points(1.5F));
    std::vector<ImVec2> line(curve.size());
    std::ranges::transform(curve, line.begin(), to_imgui);
    for (std::size_t i = 1; filled && i < line.size(); ++i)
        list.AddRectFilled({line[i - 1].x, (line[i - 1].y + line[i].y) / 2}, {line[i].x, high.y},
                           faded(color, 36));
    list.AddPolyline(line.data(), static_cast<int>(line.size()), color, 0, width);
}

void draw_plot(const Plot& plot, ImVec2 low, ImVec2 high) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    write_at(list, {low.x, low.y + points(4)}, 0, plot.title, colors::text, Font::strong);
    const float top = draw_plot_legend(list, plot, {low.x, low.y + points(30)}, high.x) + points(4);
    Chart chart{{low.x + points(64), top},
                {high.x - points(10), high.y - points(36)},
                {plot.x.min, plot.x.max, plot.is_logarithmic ? 1e-3 * plot.x.min : 0},
                {plot.y.min, plot.y.max, plot.is_logarithmic ? 1e-3 * plot.y.min : 0}};
    if (chart.high.y - chart.low.y < points(20) || chart.high.x - chart.low.x < points(40)) return;
    if (!plot.is_logarithmic) chart.round_y_range();
    chart.draw_axes(list, plot.x_label, plot.y_label);
    for (const Series& series : plot.series) {
        if (is_line(series))
            chart.draw_curve(list, series.values, shade_of(series), points(2));
        else
            for (const Vec2 value : series.values)
                draw_marker(list, chart.to_window(value), series);
        if (series.style == Series::Style::bars)
            for (std::size_t k = 1; k < series.values.size(); k += 2)
                list.AddLine(chart.to_window(series.values[k - 1]),
                             chart.to_window(series.values[k]), series.color, points(2));
    }
}

} // namespace whorl::ui
