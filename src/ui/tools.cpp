#include "ui/tools.h"

namespace whorl::ui {

std::string_view Toolkit::hint() const {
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
    case Tool::obstacle: return drawing.at(static_cast<std::size_t>(outline));
    case Tool::select: return "Click an object, then drag it or its handles.";
    case Tool::emitter: return "Press to place a jet, and drag to aim it.";
    case Tool::eraser: return "Drag to rub out ink, heat and obstacles.";
    case Tool::probe: return "Click for a point, or drag for a line.";
    }
    return "";
}

Brush brush_of(Tool tool, bool opposite, const Toolkit& kit, const Brush& stirring) {
    if (tool == Tool::stir) return stirring;
    constexpr double thorough = 12; // Leaves a fifth at the brush's rim, and nothing inside.
    Brush brush{.radius = stirring.radius, .color = stirring.color, .strength = 0, .ink = 0};
    if (tool == Tool::ink) brush.ink = stirring.ink;
    if (tool == Tool::heat) brush.heat = kit.cools != opposite ? -kit.heat : kit.heat;
    if (tool == Tool::push) brush.swell = kit.pulls != opposite ? -kit.swell : kit.swell;
    if (tool == Tool::eraser && kit.erases_fluid) brush.erase = thorough;
    return brush;
}

} // namespace whorl::ui
