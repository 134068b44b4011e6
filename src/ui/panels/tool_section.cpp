#include "scene/dimensions.h"
#include "scene/keys/parameter_tables.h"
#include "scene/starting_ink.h"
#include "ui/panels/sections.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::ui {
namespace {

/// A key of a scripted stroke or of an object, as an option of a tool.
template <class Owner>
ParameterInfo option(std::string_view key) {
    ParameterInfo info = find_parameter<Owner>(key);
    info.key = "";
    return info;
}

/// A disc with a wedge of each colour. Returns true when it is pressed.
bool chip(int id, std::span<const Color> wedges, float width, bool chosen) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float radius = std::min(width, points(32)) / 2;
    ImGui::PushID(id);
    const bool pressed =
        ImGui::InvisibleButton("chip", {std::max(width, 1.0F), std::round(points(32))});
    ImGui::PopID();
    const ImVec2 centre(at.x + width / 2, at.y + points(16));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius - points(4), packed(wedges.front()));
    const float angle = 2 * std::numbers::pi_v<float> / static_cast<float>(wedges.size());
    for (std::size_t i = 1; i < wedges.size(); ++i) {
        list.PathLineTo(centre);
        list.PathArcTo(centre, radius - points(4), angle * static_cast<float>(i),
                       angle * static_cast<float>(i + 1));
        list.PathFillConvex(packed(wedges[i]));
    }
    if (chosen || ImGui::IsItemHovered())
        list.AddCircle(centre, radius - points(1), chosen ? colors::text : colors::edge, 0,
                       points(1.5F));
    return pressed;
}

/// A palette, each hue of the first one, and white: colours that take no reading.
void color_chips(BrushSettings& paint) {
    const auto hues_of = [](std::size_t palette) {
        const std::vector<Color>& loop = palettes()[palette].loop;
        return std::span(loop).first(loop.size() - 1);
    };
    std::vector<Color> plain(hues_of(0).rbegin(), hues_of(0).rend());
    plain.push_back({1, 1, 1});
    const float width = item_width(static_cast<int>(plain.size()) + 1);
    const std::size_t palette = paint.palette.value_or(0);
    if (chip(-1, hues_of(palette), width, paint.palette.has_value()))
        paint.palette = paint.palette ? (palette + 1) % palettes().size() : 0;
    tooltip("Colours that slowly change. Click again for others.", palettes()[palette].name);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        ImGui::SameLine();
        const bool chosen = !paint.palette && packed(paint.color) == packed(plain[i]);
        if (!chip(static_cast<int>(i), {&plain[i], 1}, width, chosen)) continue;
        paint.color = plain[i];
        paint.palette.reset();
    }
}

void color_controls(ToolState& tools, const PanelState& panels) {
    BrushSettings& paint = tools.brush;
    if (!panels.all_controls) return color_chips(paint);
    if (Color now = tools.current_brush().color; color_swatch(now) || ImGui::IsItemActivated()) {
        paint.color = now;
        paint.palette.reset();
    }
    tooltip("The brush's colour now. Click to pick one that stays.");
    ImGui::SameLine();
    constexpr const char* single = "One colour";
    if (!begin_list("##palette", "Colours",
                    paint.palette ? palettes()[*paint.palette].name : single, item_width(1)))
        return tooltip("The colours that the brush slowly cycles through.");
    for (std::size_t i = 0; i < palettes().size(); ++i)
        if (list_item(static_cast<int>(i), palettes()[i].name, paint.palette == i))
            paint.palette = i;
    if (list_item(-1, single, !paint.palette)) paint.palette.reset();
    ImGui::EndCombo();
}

void size_control(BrushSettings& paint) {
    slider({.key = "",
            .label = "Size",
            .unit = "%",
            .limits = {0.1, 100},
            .slider = {BrushSettings::min_size, BrushSettings::max_size, 0.5},
            .help = "The brush's radius, as a share of the box's height. [ and ] change it too."},
           paint.size);
}

void either(const char* first, const char* second, bool& is_second) {
    if (button(first, item_width(2), !is_second)) is_second = false;
    ImGui::SameLine();
    if (button(second, item_width(1), is_second)) is_second = true;
}

void stir_options(ToolState& tools, const PanelState& panels) {
    BrushSettings& paint = tools.brush;
    color_controls(tools, panels);
    size_control(paint);
    slider(option<Stroke>("strength"), paint.strength);
    slider(option<Stroke>("ink"), paint.amount);
    bool dry = !paint.inks;
    toggle({.key = "",
            .label = "Stir without ink",
            .help = "Move the fluid and add nothing to it. On a flat picture, so does a drag "
                    "with the right button."},
           dry);
    paint.inks = !dry;
    ImGui::SameLine(ImGui::GetWindowWidth() / 2 + points(3));
    toggle({.key = "",
            .label = "Stir on hover",
            .help = "Stir whenever the pointer moves over the box, with no button held."},
           paint.on_hover);
}

void ink_options(ToolState& tools, const PanelState& panels) {
    color_controls(tools, panels);
    size_control(tools.brush);
    slider(option<Stroke>("ink"), tools.brush.amount);
}

void heat_options(live::LiveSession& live, ToolState& tools) {
    either("Heat##way", "Cool", tools.options.cools);
    size_control(tools.brush);
    slider({.key = "",
            .label = "Amount",
            .limits = {0, 1e6},
            .slider = {0, 4},
            .help = "How much a drag raises or lowers the temperature along its path."},
           tools.options.heat);
    buoyancy_offer(live);
}

void push_options(ToolState& tools) {
    either("Push##way", "Pull", tools.options.pulls);
    size_control(tools.brush);
    slider({.key = "",
            .label = "Strength",
            .unit = "1/s",
            .limits = {0, 1e6},
            .slider = {0, 300, 10},
            .help = "How fast fluid wells up or drains away under the pointer: its divergence."},
           tools.options.swell);
}

void obstacle_options(const live::LiveSession& live, ToolState& tools) {
    ToolOptions& options = tools.options;
    const bool in_3d = is_3d(live.scene());
    const float width = item_width(3);
    for (std::size_t i = 0; i < shape_names.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine();
        const auto outline = static_cast<ObstacleShape>(i);
        const bool usable = !in_3d || works_in_3d(outline);
        ImGui::BeginDisabled(!usable);
        if (button(in_3d && outline == ObstacleShape::circle ? "Sphere" : shape_names[i], width,
                   options.shape == outline))
            tools.choose_shape(outline);
        ImGui::EndDisabled();
        tooltip(usable ? "What the obstacle tool draws."
                       : "A 3D scene takes only spheres and boxes.",
                "Its key, pressed again, goes to the next.");
    }
    if (options.shape == ObstacleShape::airfoil)
        slot_control(option<Obstacle>("naca"), &options.naca);
    if (options.shape == ObstacleShape::polygon)
        write_wrapped("Enter closes it too. Delete takes a corner back, and Esc drops them all.",
                      colors::muted, Font::small);
    if (options.shape == ObstacleShape::freehand || options.shape == ObstacleShape::wall)
        slider(
            {.key = "",
             .label = "Thickness",
             .unit = "%",
             .limits = {0, 100},
             .slider = {0.2, 15, 0.5},
             .help = "As a share of the box's height. However thin, a wall lets nothing through."},
            options.thickness);
}

void emitter_options(ToolState& tools, const PanelState& panels) {
    color_controls(tools, panels);
    size_control(tools.brush);
    slider(option<Emitter>("rate"), tools.options.emitter.rate);
    slider(option<Emitter>("heat"), tools.options.emitter.heat);
}

void starting_ink_offer(live::LiveSession& live) {
    if (removal_of_starting_ink(live.scene()).empty()) return;
    if (button("Clear the ink for good", item_width(1))) remove_all_ink(live);
    tooltip(
        "Reset lays the scene's ink, pictures and text again. This removes them from the scene.");
}

void eraser_options(const live::LiveSession& live, ToolState& tools) {
    size_control(tools.brush);
    if (is_3d(live.scene()))
        return write_wrapped(
            "A sphere or a box cannot be cut. To remove one, select it and press Delete.",
            colors::muted, Font::small);
    toggle({.key = "", .label = "Ink and heat", .help = "Rub out the ink and the heat."},
           tools.options.erases_fluid);
    ImGui::SameLine(ImGui::GetWindowWidth() / 2 + points(3));
    toggle({.key = "",
            .label = "Obstacles",
            .help = "Cut through obstacles. One with nothing left is deleted."},
           tools.options.erases_obstacles);
}

} // namespace

void brush_section(ToolState& tools, const PanelState& panels) {
    color_controls(tools, panels);
    size_control(tools.brush);
}

void tool_section(live::LiveSession& live, ToolState& tools, const PanelState& panels,
                  ActionRunner actions) {
    write_wrapped(tools.hint(), colors::bright, Font::small);
    if (const auto selection = tools.selected()) return inspector(*selection, live, tools, actions);
    switch (tools.options.tool) {
    case Tool::stir: return stir_options(tools, panels);
    case Tool::ink: return ink_options(tools, panels);
    case Tool::heat: return heat_options(live, tools);
    case Tool::push: return push_options(tools);
    case Tool::obstacle: return obstacle_options(live, tools);
    case Tool::emitter: return emitter_options(tools, panels);
    case Tool::eraser: eraser_options(live, tools); return starting_ink_offer(live);
    case Tool::select:
        return write_wrapped("Obstacles, emitters and probes can be selected. Their settings are "
                             "then shown here.",
                             colors::muted, Font::small);
    case Tool::probe:
        return write_wrapped("A point is plotted over time, and a line along its length.",
                             colors::muted, Font::small);
    }
}

} // namespace whorl::ui
