#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "ui/panels/sections.h"
#include "ui/tools/body_edits.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/control_names.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::ui {
namespace {

/// Borrows the description of a stroke's or an object's key for the option of a tool.
template <class Owner>
ParameterInfo tool_option(std::string_view key) {
    ParameterInfo info = find_parameter<Owner>(key);
    info.key = "";
    return info;
}

/// Draws a disc with a wedge of each colour. Returns true when it is clicked.
bool chip(int id, std::span<const Color> wedges, float width, bool chosen) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float height = points(uses_touch() ? 40 : 32);
    const float radius = std::min(width, height) / 2;
    ImGui::PushID(id);
    const bool pressed =
        ImGui::InvisibleButton("chip", {std::max(width, 1.0F), std::round(height)});
    name_control(id < 0 ? "Palette" : "Colour " + std::to_string(id + 1));
    ImGui::PopID();
    const ImVec2 centre(at.x + width / 2, at.y + height / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius - points(4), packed(wedges.front()));
    list.AddCircle(centre, radius - points(4), IM_COL32(255, 255, 255, 48));
    const float angle = 2 * std::numbers::pi_v<float> / static_cast<float>(wedges.size());
    for (std::size_t i = 1; i < wedges.size(); ++i) {
        list.PathLineTo(centre);
        list.PathArcTo(centre, radius - points(4), angle * static_cast<float>(i),
                       angle * static_cast<float>(i + 1));
        list.PathFillConvex(packed(wedges[i]));
    }
    if (chosen || ImGui::IsItemHovered())
        list.AddCircle(centre, radius - points(1), chosen ? colors::text : colors::border, 0,
                       points(1.5F));
    return pressed;
}

/// Draws the first screen's colours: a palette, each hue of the first palette, white and black.
void color_chips(BrushSettings& brush) {
    const auto hues_of = [](std::size_t palette) {
        const std::vector<Color>& loop = palettes()[palette].loop;
        return std::span(loop).first(loop.size() - 1);
    };
    std::vector<Color> plain(hues_of(0).rbegin(), hues_of(0).rend());
    plain.insert(plain.end(), {{1, 1, 1}, {0, 0, 0}});
    RowLayout row(static_cast<int>(plain.size()) + 1);
    const std::size_t palette = brush.palette.value_or(0);
    if (chip(-1, hues_of(palette), row.next(), brush.palette.has_value()))
        brush.palette = brush.palette ? (palette + 1) % palettes().size() : 0;
    tooltip("Colours that slowly change. Click again for another palette.",
            palettes()[palette].name);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const bool chosen = !brush.palette && packed(brush.color) == packed(plain[i]);
        if (!chip(static_cast<int>(i), {&plain[i], 1}, row.next(), chosen)) continue;
        brush.color = plain[i];
        brush.palette.reset();
    }
}

void color_controls(ToolState& tools, const PanelState& panels) {
    BrushSettings& brush = tools.brush;
    if (!panels.all_controls) return color_chips(brush);
    if (Color now = tools.current_brush().color; color_swatch(now) || ImGui::IsItemActivated()) {
        brush.color = now;
        brush.palette.reset();
    }
    tooltip("The brush's current colour. Click to pick a fixed one.");
    ImGui::SameLine();
    constexpr const char* single = "One colour";
    if (!begin_list("##palette", "Colours",
                    brush.palette ? palettes()[*brush.palette].name : single, item_width(1)))
        return tooltip("The colours that the brush slowly cycles through.");
    for (std::size_t i = 0; i < palettes().size(); ++i)
        if (list_item(static_cast<int>(i), palettes()[i].name, brush.palette == i))
            brush.palette = i;
    if (list_item(-1, single, !brush.palette)) brush.palette.reset();
    ImGui::EndCombo();
}

void size_control(BrushSettings& brush) {
    slider({"Size",
            "The brush's radius, relative to the box's height. The keys [ and ] change it too."},
           brush.size, {"%", {0.1, 100}}, {BrushSettings::min_size, BrushSettings::max_size, 0.5});
}

void two_way_switch(const char* first, const char* second, bool& is_second) {
    if (button(first, item_width(2), !is_second)) is_second = false;
    ImGui::SameLine();
    if (button(second, item_width(1), is_second)) is_second = true;
}

void stir_options(ToolState& tools, const PanelState& panels) {
    BrushSettings& brush = tools.brush;
    brush_section(tools, panels);
    slider(tool_option<Stroke>("strength"), brush.strength);
    slider(tool_option<Stroke>("ink"), brush.amount);
    bool dry = !brush.inks;
    toggle("Stir without ink", dry,
           "Move the fluid without adding ink. In 2D, the right button does this too.");
    brush.inks = !dry;
    if (uses_touch()) return;
    ImGui::SameLine(ImGui::GetWindowWidth() / 2 + points(3));
    toggle("Stir on hover", brush.on_hover,
           "Stir whenever the pointer moves over the box, with no button held.");
}

/// Draws the buoyancy's slider, or until that is on, whether a stroke is to switch it on.
void buoyancy_control(live::LiveSession& live, ToolOptions& options) {
    if (!heat_rises(live.scene())) {
        toggle("Warm fluid rises", options.rises,
               "A stroke switches on gravity and buoyancy. Both are under All controls and World.");
        return;
    }
    scene_control("heat.expansion", live);
    if (!heat_rises(live.scene())) options.rises = false; // The slider has been taken to zero.
}

void heat_options(live::LiveSession& live, ToolState& tools) {
    two_way_switch("Heat##way", "Cool", tools.options.cools);
    size_control(tools.brush);
    slider({"Temperature change", "How much a stroke heats or cools along its path."},
           tools.options.heat, as::amount, {0, 4});
    buoyancy_control(live, tools.options);
}

void fuel_options(live::LiveSession& live, ToolState& tools) {
    two_way_switch("Lay fuel", "Light it", tools.options.lights);
    size_control(tools.brush);
    slider(tool_option<Stroke>("fuel"), tools.options.fuel);
    scene_control("fire.rate", live);
}

void push_options(ToolState& tools) {
    two_way_switch("Push##way", "Pull", tools.options.pulls);
    size_control(tools.brush);
    slider({"Divergence", "How strongly the pointer pushes or pulls: the rate at which fluid "
                          "appears or drains away under it."},
           tools.options.push_divergence, {"1/s", {0, 1e6}}, {0, 300, 10});
}

void liquid_options(ToolState& tools, const PanelState& panels) {
    const bool is_tap = tools.options.tool == Tool::tap;
    two_way_switch(is_tap ? "Tap##way" : "Pour", is_tap ? "Drain" : "Remove",
                   tools.options.removes_liquid);
    size_control(tools.brush);
    toggle("Coloured", tools.options.colors_liquid, "Pour water with ink in it.");
    if (tools.options.colors_liquid) color_controls(tools, panels);
}

void polygon_help(ActionRunner actions) {
    if (!uses_touch())
        return write_wrapped(
            "Enter also closes the polygon. Delete removes the last corner, and Esc cancels.",
            colors::muted, Font::small);
    RowLayout row(2);
    action_button("Close polygon", actions, row.next());
    action_button("Delete", actions, row.next(), false, "Remove a corner");
}

void obstacle_options(const live::LiveSession& live, ToolState& tools, ActionRunner actions) {
    ToolOptions& options = tools.options;
    const bool in_3d = is_3d(live.scene());
    RowLayout row(4);
    for (std::size_t i = 0; i < shape_names.size(); ++i) {
        const auto shape = static_cast<ObstacleShape>(i);
        const bool usable = !in_3d || works_in_3d(shape);
        ImGui::BeginDisabled(!usable);
        if (button(in_3d && shape == ObstacleShape::circle ? "Sphere" : shape_names[i], row.next(),
                   options.shape == shape))
            tools.choose_shape(shape);
        ImGui::EndDisabled();
        tooltip(usable ? "What the obstacle tool draws."
                       : "A 3D scene takes only spheres and boxes.",
                "Press O again for the next shape.");
    }
    options.drawn_weight = weight_buttons(options.drawn_weight, live.scene());
    if (options.shape == ObstacleShape::airfoil)
        slot_control(tool_option<Obstacle>("naca"), &options.naca);
    if (options.shape == ObstacleShape::polygon) polygon_help(actions);
    if (options.shape == ObstacleShape::freehand)
        toggle("Fill loops", options.fills_loops,
               "A stroke that returns to its start becomes a solid shape.");
    if (options.shape == ObstacleShape::freehand || options.shape == ObstacleShape::wall)
        slider({"Thickness", "The wall's thickness, relative to the box's height. However thin, a "
                             "wall lets nothing through."},
               options.thickness, {"%", {0, 100}}, {0.2, 15, 0.5});
}

void drop_options(ToolOptions& options) {
    two_way_switch("Heavy", "Light", options.drops_light);
    RowLayout row(3);
    for (std::size_t i = 0; i < drop_shape_names.size(); ++i) {
        const auto shape = static_cast<DropShape>(i);
        if (button(drop_shape_names[i], row.next(), options.drop_shape == shape))
            options.drop_shape = shape;
        tooltip("What a click drops. The Obstacle tool draws free bodies of any shape.");
    }
    slider({"Size", "A disc's diameter, relative to the box's height."}, options.drop_size,
           {"%", {1, 50}}, {4, 30});
}

void joint_options(ToolOptions& options) {
    static constexpr auto kinds = std::to_array<ControlText>(
        {{"Hinge", "A drag makes a hinge, whose axis is where the drag ends."},
         {"Spring", "A drag makes a spring to another body, or to the box."},
         {"Rope", "A drag makes a rope to another body, or to the box."}});
    RowLayout row(3);
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const auto kind = static_cast<JointKind>(i);
        if (button(kinds[i].label, row.next(), options.joint_kind == kind))
            options.joint_kind = kind;
        tooltip(kinds[i].help);
    }
}

void emitter_options(ToolState& tools, const PanelState& panels) {
    brush_section(tools, panels);
    slider(tool_option<Emitter>("rate"), tools.options.emitter.rate);
    slider(tool_option<Emitter>("heat"), tools.options.emitter.heat);
    slider(tool_option<Emitter>("fuel"), tools.options.emitter.fuel);
}

void clear_permanently_button(live::LiveSession& live) {
    if (removal_of_starting_ink(live.scene()).empty()) return;
    if (button("Clear the ink permanently", item_width(1))) remove_all_ink(live);
    tooltip("Also remove the initial ink, pictures and text, which Reset would restore.");
}

void eraser_options(const live::LiveSession& live, ToolState& tools) {
    size_control(tools.brush);
    if (is_3d(live.scene()))
        return write_wrapped(
            "A sphere or a box cannot be cut. To remove one, select it and press Delete.",
            colors::muted, Font::small);
    toggle(live.scene().liquid.enabled ? "Liquid" : "Ink and heat", tools.options.erases_fluid,
           "Erase the ink, the heat, the fuel and any liquid.");
    ImGui::SameLine(ImGui::GetWindowWidth() / 2 + points(3));
    toggle("Obstacles", tools.options.erases_obstacles,
           "Cut through obstacles. One with nothing left is deleted.");
}

} // namespace

Weight weight_buttons(Weight chosen, const Scene& scene) {
    static constexpr auto weights = std::to_array<ControlText>(
        {{"Fixed", "The fluid cannot move the obstacle."},
         {"Light", "A free body that is less dense than the fluid, so it floats."},
         {"Heavy", "A free body that is denser than the fluid, so it sinks."}});
    const std::string_view reason = why_no_free_bodies(scene);
    RowLayout row(3);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const auto weight = static_cast<Weight>(i);
        ImGui::BeginDisabled(!reason.empty());
        if (button(weights[i].label, row.next(),
                   weight == (reason.empty() ? chosen : Weight::fixed)))
            chosen = weight;
        ImGui::EndDisabled();
        tooltip(reason.empty() ? weights[i].help : reason,
                "Shift+F changes the selected obstacle.");
    }
    return chosen;
}

void brush_section(ToolState& tools, const PanelState& panels) {
    color_controls(tools, panels);
    size_control(tools.brush);
}

void tool_section(live::LiveSession& live, ToolState& tools, const PanelState& panels,
                  ActionRunner actions) {
    write_wrapped(for_device(tools.hint()), colors::bright, Font::small);
    if (const auto selection = tools.selected()) return inspector(*selection, live, tools, actions);
    if (!tools.why_unusable().empty()) return;
    switch (tools.options.tool) {
    case Tool::stir: return stir_options(tools, panels);
    case Tool::ink:
        brush_section(tools, panels);
        slider(tool_option<Stroke>("ink"), tools.brush.amount);
        return;
    case Tool::heat: return heat_options(live, tools);
    case Tool::fuel: return fuel_options(live, tools);
    case Tool::push: return push_options(tools);
    case Tool::water:
    case Tool::tap: return liquid_options(tools, panels);
    case Tool::obstacle: return obstacle_options(live, tools, actions);
    case Tool::drop: return drop_options(tools.options);
    case Tool::joint: return joint_options(tools.options);
    case Tool::emitter: return emitter_options(tools, panels);
    case Tool::eraser: eraser_options(live, tools); return clear_permanently_button(live);
    case Tool::select:
        return write_wrapped("Obstacles, joints, emitters and probes can be selected. Their "
                             "settings are then shown here.",
                             colors::muted, Font::small);
    case Tool::probe:
        return write_wrapped("A point is plotted over time, and a line along its length.",
                             colors::muted, Font::small);
    }
}

} // namespace whorl::ui
