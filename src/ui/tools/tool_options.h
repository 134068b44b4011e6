#pragma once

#include "whorl/objects.h"
#include "whorl/scene.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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
enum class ObstacleShape { freehand, circle, box, wall, polygon, airfoil };
inline constexpr std::array shape_names{"Freehand", "Circle", "Box", "Wall", "Polygon", "Airfoil"};

/// Whether it can be drawn in a 3D scene, where a circle is a sphere.
[[nodiscard]] constexpr bool works_in_3d(ObstacleShape outline) {
    return outline == ObstacleShape::circle || outline == ObstacleShape::box;
}

/// The tool in hand, and the options of each. Those that use a brush share `BrushSettings` too.
struct ToolOptions {
    Tool tool = Tool::stir;
    double heat = 1;
    bool cools = false;
    double swell = 40; ///< 1/s.
    bool pulls = false;
    ObstacleShape shape = ObstacleShape::freehand;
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
[[nodiscard]] Brush brush_of(Tool tool, bool opposite, const ToolOptions& options,
                             const Brush& stirring);

/// Colours that the brush drifts through. The last leads back to the first.
struct Palette {
    const char* name;
    std::vector<Color> loop;
};

[[nodiscard]] std::span<const Palette> palettes();

/// How the pointer paints.
struct BrushSettings {
    static constexpr double min_size = 0.5;
    static constexpr double max_size = 20;

    double size = 3.5; ///< The radius, in hundredths of the box's height.
    double strength = 0.6;
    double amount = 3;
    bool inks = true;
    bool on_hover = false;
    std::optional<std::size_t> palette = 0; ///< With none, `color` is used.
    Color color{1, 106 / 255.0F, 0};

    /// The brush at a time on the wall clock.
    [[nodiscard]] Brush at_time(double seconds, double box_height) const;
};

} // namespace whorl::ui
