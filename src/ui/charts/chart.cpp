#include "ui/charts/chart.h"

#include "ui/charts/plot.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

/// Those above the knee, and zero if the axis reaches it.
std::vector<double> decades_of(const SliderRange& axis) {
    std::vector<double> decades;
    if (axis.min == 0) decades.push_back(0);
    const auto first =
        static_cast<int>(std::ceil(std::log10(std::max(axis.min, axis.knee)) - 1e-9));
    for (int power = first; std::pow(10, power) < axis.max * 1.001; ++power)
        decades.push_back(std::pow(10, power));
    return decades;
}

std::string decade_label(double value) {
    if (value == 0 || (value > 0.005 && value < 5000)) return fmt::format("{:g}", value);
    return fmt::format("1e{:.0f}", std::log10(value));
}

double y_step(const Chart& chart) {
    return round_step(chart.y.max - chart.y.min, (chart.high.y - chart.low.y) / points(26));
}

/// Gives each multiple of `step` on the axis, with as many digits as tell them apart.
template <class Visit>
void for_ticks(const SliderRange& axis, double step, const Visit& visit) {
    const double first = std::ceil(axis.min / step - 1e-6);
    const int decimals = std::max(static_cast<int>(-std::floor(std::log10(step) + 1e-6)), 0);
    for (int i = 0; i < 100 && first + i <= axis.max / step + 1e-6; ++i) {
        const double value = (first + i) * step + 0.0; // Adding zero drops the sign of -0.
        const bool brief = decimals <= 4 && std::abs(value) < 1e5;
        visit(value,
              brief ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.4g}", value));
    }
}

void draw_x_tick(ImDrawList& list, const Chart& chart, double value, std::string_view label) {
    const float x = std::round(chart.to_window({value, 0}).x);
    list.AddLine({x, chart.low.y}, {x, chart.high.y}, colors::well);
    write_at(list, {x, chart.high.y + points(4)}, 0.5F, label, colors::muted, Font::small);
}

void draw_y_tick(ImDrawList& list, const Chart& chart, double value, std::string_view label) {
    const float y = std::round(chart.to_window({0, value}).y);
    list.AddLine({chart.low.x, y}, {chart.high.x, y}, value == 0 ? colors::edge : colors::well);
    write_at(list, {chart.low.x - points(5), y - points(7)}, 1, label, colors::muted, Font::small);
}

/// Text that reads from the bottom up, with the middle of its top edge at `at`.
void write_upward(ImDrawList& list, ImVec2 at, std::string_view text) {
    const int first = list.VtxBuffer.Size;
    at = {std::round(at.x), std::round(at.y + size_of(text, Font::small).x / 2)};
    list.PushClipRect({-1e5F, -1e5F}, {1e5F, 1e5F}); // It is clipped where it first lies.
    write_at(list, at, 0, text, colors::text, Font::small);
    list.PopClipRect();
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
        ImVec2& corner = list.VtxBuffer[i].pos;
        corner = {at.x + corner.y - at.y, at.y - (corner.x - at.x)};
    }
}

} // namespace

double round_step(double span, double max_parts) {
    const double min_step = span / std::max(max_parts, 2.0);
    const double decade = std::pow(10, std::floor(std::log10(min_step)));
    for (const double factor : {1, 2, 5})
        if (factor * decade >= min_step * (1 - 1e-9)) return factor * decade;
    return 10 * decade;
}

void Chart::round_y_range() {
    const double step = y_step(*this);
    y = {std::floor(y.min / step + 1e-3) * step, std::ceil(y.max / step - 1e-3) * step};
}

void Chart::draw_axes(ImDrawList& list, std::string_view x_name, std::string_view y_name) const {
    const double x_step = round_step(x.max - x.min, (high.x - low.x) / points(48));
    for_ticks(x, x_step, [&](double at, const auto& text) { draw_x_tick(list, *this, at, text); });
    for_ticks(y, y_step(*this),
              [&](double at, const auto& text) { draw_y_tick(list, *this, at, text); });
    list.AddRect(low, {high.x + 1, high.y + 1}, colors::edge);
    write_at(list, {(low.x + high.x) / 2, high.y + points(20)}, 0.5F, x_name, colors::text,
             Font::small);
    write_upward(list, {low.x - points(64), (low.y + high.y) / 2}, y_name);
}

ImVec2 Chart::to_window(Vec2 value) const {
    return {std::lerp(low.x, high.x, static_cast<float>(slider_share(x, value.x))),
            std::lerp(high.y, low.y, static_cast<float>(slider_share(y, value.y)))};
}

void Chart::draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                       bool filled) const {
    std::vector<glm::vec2> placed;
    placed.reserve(values.size());
    for (const Vec2& value : values) {
        const ImVec2 point = to_window(value);
        placed.emplace_back(point.x, point.y);
    }
    placed = decimated(placed, points(1.5F));
    std::vector<ImVec2> line;
    line.reserve(placed.size());
    for (const glm::vec2 point : placed) line.emplace_back(point.x, point.y);
    for (std::size_t i = 1; filled && i < line.size(); ++i)
        list.AddRectFilled({line[i - 1].x, (line[i - 1].y + line[i].y) / 2}, {line[i].x, high.y},
                           faded(color, 36));
    list.AddPolyline(line.data(), static_cast<int>(line.size()), color, 0, width);
}

void Chart::draw_decades(ImDrawList& list) const {
    for (const double value : decades_of(x)) draw_x_tick(list, *this, value, decade_label(value));
    for (const double value : decades_of(y)) draw_y_tick(list, *this, value, decade_label(value));
}

} // namespace whorl::ui
