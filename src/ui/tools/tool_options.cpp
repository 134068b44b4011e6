#include "ui/tools/tool_options.h"

#include "base/color.h"

#include <cmath>

namespace whorl::ui {
namespace {

constexpr double seconds_per_loop = 12;

Palette palette_of(const char* name, std::initializer_list<const char*> codes) {
    Palette palette{name, {}};
    for (const char* code : codes) palette.loop.push_back(parse_color(code).value());
    palette.loop.push_back(palette.loop.front());
    return palette;
}

} // namespace

std::span<const Palette> palettes() {
    static const std::vector<Palette> all{
        palette_of("Every hue", {"#c020ff", "#2040ff", "#10e0ff", "#20ff50", "#ffd010", "#ff2030"}),
        palette_of("Fire", {"#ff2010", "#ff7a00", "#ffc830", "#ff5a10"}),
        palette_of("Ocean", {"#1040ff", "#00b0ff", "#20ffd0", "#0080e0"}),
        palette_of("Aurora", {"#20ff80", "#00d0d0", "#8040ff", "#ff40c0", "#4070ff"}),
        palette_of("Sunset", {"#ff9a20", "#ff3060", "#9020e0", "#ff40a0"})};
    return all;
}

Brush BrushSettings::at_time(double seconds, double box_height, double palette_shift) const {
    const Color now =
        palette ? sample_gradient(palettes()[*palette].loop,
                                  std::fmod(seconds / seconds_per_loop + palette_shift, 1))
                : color;
    return {std::fmax(size / 100 * box_height, 1e-6), now, strength, inks ? amount : 0};
}

} // namespace whorl::ui
