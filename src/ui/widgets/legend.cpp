#include "ui/widgets/legend.h"

#include "render/color_map.h"
#include "scene/keys/options.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <array>

namespace whorl::ui {
namespace {

/// The labels of a legend's low end, middle and high end.
using LegendLabels = std::array<const char*, 3>;

LegendLabels legend_labels(const render::DisplaySettings& look) {
    static constexpr LegendLabels speed{"still", "speed, length/s", "fast"};
    /// In the order of `View`.
    static constexpr auto all = std::to_array<LegendLabels>({
        {"none", "ink, strongest channel", "dense"},
        {"sink", "divergence, 1/s", "source"},
        speed,
        {"low", "pressure, length²/s²", "high"},
        {"clockwise", "vorticity, 1/s", "anticlockwise"},
        {"sink", "residual, 1/s", "source"},
        speed,
        speed,
        {"cold", "temperature", "hot"},
        {"still", "mean speed, length/s", "fast"},
        {"steady", "RMS velocity, length/s", "unsteady"},
        speed,
    });
    static_assert(all.size() == views.size());
    return all.at(static_cast<std::size_t>(look.view));
}

/// Formats a tick. If the scale's middle is not zero, the other ticks are differences from it.
std::string number_on_scale(double value, double middle) {
    if (middle == 0) return short_number(value);
    if (value == 0) return fmt::format("{:g}", middle);
    return (value > 0 ? "+" : "") + short_number(value);
}

} // namespace

void draw_legend(ImDrawList& list, ImVec2 corner, float width,
                 const render::DisplaySettings& look) {
    const render::ColorMap& map = color_map(look);
    const float top = corner.y + points(17);
    const float bottom = top + points(8);
    constexpr int bands = 48;
    const auto edge = [&](int band) { return corner.x + width * static_cast<float>(band) / bands; };
    const auto color = [&](int band) { return packed(map.color(1.0 * band / bands)); };
    for (int band = 0; band < bands; ++band)
        list.AddRectFilledMultiColor({edge(band), top}, {edge(band + 1), bottom}, color(band),
                                     color(band + 1), color(band + 1), color(band));

    const LegendLabels labels = legend_labels(look);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const float t = static_cast<float>(i) / 2;
        if (i == 1 || width > points(150))
            write_at(list, {corner.x + t * width, corner.y}, t, labels[i], colors::muted,
                     Font::small);
    }
    // A nonlinear signed scale gets five numbers, because three would make it look linear.
    const int gaps = map.is_signed && map.power != 1 ? 4 : 2;
    for (int i = 0; i <= gaps; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(gaps);
        write_at(list, {corner.x + t * width, bottom + points(3)}, i % gaps == 0 ? t : 0.5F,
                 number_on_scale(map.value(t, look), middle_of(look)), colors::text, Font::small);
    }
}

} // namespace whorl::ui
