#include "ui/chart.h"

#include "ui/slider_scale.h"
#include "ui/widgets.h"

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

std::string spell_decade(double value) {
    if (value == 0 || (value > 0.005 && value < 5000)) return fmt::format("{:g}", value);
    return fmt::format("1e{:.0f}", std::log10(value));
}

} // namespace

ImVec2 Chart::place(Vec2 value) const {
    return {std::lerp(low.x, high.x, static_cast<float>(slider_share(x, value.x))),
            std::lerp(high.y, low.y, static_cast<float>(slider_share(y, value.y)))};
}

void Chart::draw_curve(ImDrawList& list, std::span<const Vec2> values, ImU32 color, float width,
                       bool washed) const {
    std::vector<ImVec2> line;
    for (const Vec2& value : values) {
        const ImVec2 point = place(value);
        if (line.empty() || point.x - line.back().x >= points(1.5F) || &value == &values.back())
            line.push_back(point);
    }
    for (std::size_t i = 1; washed && i < line.size(); ++i)
        list.AddRectFilled({line[i - 1].x, (line[i - 1].y + line[i].y) / 2}, {line[i].x, high.y},
                           faded(color, 36));
    list.AddPolyline(line.data(), static_cast<int>(line.size()), color, 0, width);
}

void Chart::draw_decades(ImDrawList& list) const {
    for (const double value : decades_of(x)) {
        const float across = std::round(place({value, 0}).x);
        list.AddLine({across, low.y}, {across, high.y}, colors::well);
        write_at(list, {across, high.y + points(4)}, 0.5F, spell_decade(value), colors::muted,
                 Font::small);
    }
    for (const double value : decades_of(y)) {
        const float up = std::round(place({0, value}).y);
        list.AddLine({low.x, up}, {high.x, up}, colors::well);
        write_at(list, {low.x - points(5), up - points(7)}, 1, spell_decade(value), colors::muted,
                 Font::small);
    }
}

} // namespace whorl::ui
