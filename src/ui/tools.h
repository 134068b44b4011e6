#pragma once

#include "whorl/objects.h"

#include <array>
#include <string>
#include <string_view>

namespace whorl::ui {

/// What the left button does on the canvas.
enum class Tool { stir, ink, heat, push, obstacle, select, emitter, eraser, probe };
/// In that order. Each is also the name of the action that picks the tool.
inline constexpr std::array tool_names{"Stir",   "Lay ink", "Heat",   "Push", "Obstacle",
                                       "Select", "Emitter", "Eraser", "Probe"};

/// As the tool bar has room for them.
inline constexpr std::array tool_labels{"Stir",   "Ink",     "Heat",   "Push", "Obstacle",
                                        "Select", "Emitter", "Eraser", "Probe"};

/// What the obstacle tool draws.
enum class Outline { freehand, circle, box, wall, polygon, airfoil };
inline constexpr std::array outline_names{"Freehand", "Circle",  "Box",
                                          "Wall",     "Polygon", "Airfoil"};

/// Whether it can be drawn in a 3D scene, where a circle is a sphere.
[[nodiscard]] constexpr bool works_in_3d(Outline outline) {
    return outline == Outline::circle || outline == Outline::box;
}

/// The tool in hand, and the options of each. Those that use a brush share `Paint` too.
struct Toolkit {
    Tool tool = Tool::stir;
    double heat = 1;
    bool cools = false;
    double swell = 40; ///< 1/s.
    bool pulls = false;
    Outline outline = Outline::freehand;
    double thickness = 2.5; ///< Of a wall, in hundredths of the box's height.
    std::string naca = "2412";
    /// A new one takes its colour and its size from the brush.
    Emitter emitter{.velocity = {}, .color = {}, .rate = 60};
    bool erases_fluid = true;
    bool erases_obstacles = true;

    /// How to use it, in one line.
    [[nodiscard]] std::string_view hint() const;
};

/// Whether the tool works on the fluid with a brush, rather than on objects.
[[nodiscard]] constexpr bool is_brush(Tool tool) {
    return tool <= Tool::push || tool == Tool::eraser;
}

/// What a drag with `tool` does, given the brush that stirs. `opposite` cools or pulls instead.
[[nodiscard]] Brush brush_of(Tool tool, bool opposite, const Toolkit& kit, const Brush& stirring);

} // namespace whorl::ui
