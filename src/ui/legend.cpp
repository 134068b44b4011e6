#include "ui/legend.h"

#include "render/color_map.h"
#include "ui/widgets.h"

#include <array>

namespace whorl::ui {
namespace {

/// For the low end, the middle and the high end.
std::array<const char*, 3> captions(render::View view) {
    switch (view) {
    case render::View::divergence: return {"sink", "divergence, 1/s", "source"};
    case render::View::velocity: return {"still", "speed, length/s", "fast"};
    case render::View::ink: break;
    }
    return {"none", "ink, strongest channel", "thick"};
}

} // namespace

float legend_height() {
    return points(42);
}

void draw_legend(ImDrawList& list, ImVec2 corner, float width, const render::Look& look) {
    const float top = corner.y + points(17);
    const float bottom = top + points(8);
    constexpr int bands = 40;
    const auto edge = [&](int band) { return corner.x + width * static_cast<float>(band) / bands; };
    const auto color = [&](int band) { return packed(map_color(look.view, 1.0 * band / bands)); };
    for (int band = 0; band < bands; ++band)
        list.AddRectFilledMultiColor({edge(band), top}, {edge(band + 1), bottom}, color(band),
                                     color(band + 1), color(band + 1), color(band));

    const render::Scale scale = scale_of(look);
    const auto words = captions(look.view);
    for (std::size_t i = 0; i < words.size(); ++i) {
        const float t = static_cast<float>(i) / 2;
        const float x = corner.x + t * width;
        write_at(list, {x, corner.y}, t, words[i], colors::muted, Font::small);
        write_at(list, {x, bottom + points(3)}, t, short_number(scale.at(t)), colors::text,
                 Font::small);
    }
}

} // namespace whorl::ui
