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

std::string_view ToolOptions::hint() const {
    static constexpr std::array drawing{"Drag to draw a wall of any shape.",
                                        "Drag from the centre outward, or just click.",
                                        "Drag from corner to corner, or just click.",
                                        "Drag from one end to the other.",
                                        "Click each corner, then the first again.",
                                        "Drag from nose to tail, or just click."};
    switch (tool) {
    case Tool::stir: return "Drag to stir and lay ink. Right drag only stirs.";
    case Tool::ink: return "Drag to lay ink and leave the fluid still.";
    case Tool::heat:
        return cools ? "Drag to cool. Right drag heats." : "Drag to heat. Right drag cools.";
    case Tool::push:
        return pulls ? "Hold to pull fluid in. The right button pushes."
                     : "Hold to push fluid away. The right button pulls.";
    case Tool::obstacle: return drawing.at(static_cast<std::size_t>(shape));
    case Tool::select: return "Click an object, then drag it or its handles.";
    case Tool::emitter: return "Press to place a jet, and drag to aim it.";
    case Tool::eraser: return "Drag to rub out ink, heat and obstacles.";
    case Tool::probe: return "Click for a point, or drag for a line.";
    }
    return "";
}

Brush brush_of(Tool tool, bool opposite, const ToolOptions& options, const Brush& stirring) {
    if (tool == Tool::stir) return stirring;
    constexpr double thorough = 12; // Leaves a fifth at the brush's rim, and nothing inside.
    Brush brush{.radius = stirring.radius, .color = stirring.color, .strength = 0, .ink = 0};
    if (tool == Tool::ink) brush.ink = stirring.ink;
    if (tool == Tool::heat) brush.heat = options.cools != opposite ? -options.heat : options.heat;
    if (tool == Tool::push)
        brush.swell = options.pulls != opposite ? -options.swell : options.swell;
    if (tool == Tool::eraser && options.erases_fluid) brush.erase = thorough;
    return brush;
}

std::span<const Palette> palettes() {
    static const std::vector<Palette> all{
        palette_of("Every hue", {"#c020ff", "#2040ff", "#10e0ff", "#20ff50", "#ffd010", "#ff2030"}),
        palette_of("Fire", {"#ff2010", "#ff7a00", "#ffc830", "#ff5a10"}),
        palette_of("Ocean", {"#1040ff", "#00b0ff", "#20ffd0", "#0080e0"}),
        palette_of("Aurora", {"#20ff80", "#00d0d0", "#8040ff", "#ff40c0", "#4070ff"}),
        palette_of("Sunset", {"#ff9a20", "#ff3060", "#9020e0", "#ff40a0"})};
    return all;
}

Brush BrushSettings::at_time(double seconds, double box_height) const {
    const Color now = palette ? sample_gradient(palettes()[*palette].loop,
                                                std::fmod(seconds / seconds_per_loop, 1))
                              : color;
    return {std::fmax(size / 100 * box_height, 1e-6), now, strength, inks ? amount : 0};
}

} // namespace whorl::ui
