#pragma once

#include "live/bodies.h"
#include "whorl/objects.h"
#include "whorl/scene.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace whorl::ui {

/// What the left button does on the canvas.
enum class Tool {
    stir,
    ink,
    heat,
    fuel,
    push,
    water,
    tap,
    obstacle,
    drop,
    joint,
    select,
    emitter,
    eraser,
    probe
};
/// The name of each `Tool`, which is also that of the action that picks it.
inline constexpr std::array tool_names{"Stir",   "Add ink", "Heat",     "Fuel", "Push",
                                       "Water",  "Tap",     "Obstacle", "Drop", "Joint",
                                       "Select", "Emitter", "Eraser",   "Probe"};

/// What the obstacle tool draws.
enum class ObstacleShape { freehand, circle, box, wall, polygon, airfoil, ellipse };
inline constexpr std::array shape_names{"Freehand", "Circle",  "Box",    "Wall",
                                        "Polygon",  "Airfoil", "Ellipse"};

/// Whether a shape can be drawn in a 3D scene, where a circle becomes a sphere.
[[nodiscard]] constexpr bool works_in_3d(ObstacleShape shape) {
    return shape == ObstacleShape::circle || shape == ObstacleShape::box;
}

/// What the Drop tool drops.
enum class DropShape { disc, box, leaf };
inline constexpr std::array drop_shape_names{"Disc", "Box", "Leaf"};

using live::Weight;
/// Returns the density that the tools give a body of that weight.
[[nodiscard]] constexpr std::optional<double> density_of(Weight weight) {
    if (weight == Weight::fixed) return std::nullopt;
    return weight == Weight::light ? 0.4 : 2.5;
}

/// The current tool, and the options of each. Those that use a brush share `BrushSettings` too.
struct ToolOptions {
    Tool tool = Tool::stir;
    double heat = 1;
    bool cools = false;
    bool rises = true; ///< Whether a stroke of heat or fuel switches buoyancy on.
    double fuel = 3;
    bool lights = false;         ///< The Fuel tool lights fuel, and does not lay it.
    double push_divergence = 40; ///< In 1/s.
    bool pulls = false;
    bool removes_liquid = false; ///< The Water tool removes, and the Tap tool places drains.
    bool colors_liquid = false;  ///< What they pour has the brush's colour, and is not clear.
    ObstacleShape shape = ObstacleShape::freehand;
    double thickness = 2.5;   ///< A wall's thickness, in percent of the box's height.
    bool fills_loops = false; ///< Whether a freehand loop becomes a solid polygon.
    std::string naca = "2412";
    Weight drawn_weight = Weight::fixed;
    DropShape drop_shape = DropShape::disc;
    bool drops_light = false;
    double drop_size = 11; ///< A dropped disc's diameter, in percent of the box's height.
    JointKind joint_kind = JointKind::rope; ///< What a drag makes. A click always makes a hinge.
    /// The template for a new emitter, which takes its colour and its size from the brush.
    Emitter emitter{.velocity = {}, .color = {}, .rate = 60};
    bool erases_fluid = true;
    bool erases_obstacles = true;
};

/// Whether the tool works on the fluid with a brush, rather than on objects.
[[nodiscard]] constexpr bool is_brush(Tool tool) {
    return tool <= Tool::water || tool == Tool::eraser;
}

/// Whether the right button does the opposite of the left. With any other tool it stirs.
[[nodiscard]] constexpr bool is_reversible(Tool tool) {
    return (tool >= Tool::heat && tool <= Tool::tap) || tool == Tool::drop;
}

[[nodiscard]] constexpr bool places_emitters(Tool tool) {
    return tool == Tool::emitter || tool == Tool::tap;
}

/// The colours that the brush cycles through. The last repeats the first.
struct Palette {
    const char* name;
    std::vector<Color> loop;
};

[[nodiscard]] std::span<const Palette> palettes();

/// The user's settings of the brush.
struct BrushSettings {
    static constexpr double min_size = 0.5;
    static constexpr double max_size = 20;

    double size = 3.5; ///< The radius, in percent of the box's height.
    double strength = 0.6;
    double amount = 3;
    bool inks = true;
    bool on_hover = false;
    std::optional<std::size_t> palette = 0; ///< With none, `color` is used.
    Color color{1, 106 / 255.0F, 0};

    /// Returns the brush at a wall time, which picks its colour from the palette.
    [[nodiscard]] Brush at_time(double seconds, double box_height, double palette_shift = 0) const;
};

} // namespace whorl::ui
