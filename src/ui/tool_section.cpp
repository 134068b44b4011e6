#include "scene/keys/parameter_tables.h"
#include "ui/ink_removal.h"
#include "ui/scene_control.h"
#include "ui/sections.h"
#include "ui/widgets.h"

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
void color_chips(Paint& paint) {
    const auto hues_of = [](std::size_t palette) {
        const std::vector<Color>& loop = palettes()[palette].loop;
        return std::span(loop).first(loop.size() - 1);
    };
    std::vector<Color> plain(hues_of(0).rbegin(), hues_of(0).rend());
    plain.push_back({1, 1, 1});
    const float width = share_of_line(static_cast<int>(plain.size()) + 1);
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

void color_controls(Workbench& bench) {
    Paint& paint = bench.paint;
    if (!bench.all_controls) return color_chips(paint);
    if (Color now = bench.brush().color; color_swatch(now) || ImGui::IsItemActivated()) {
        paint.color = now;
        paint.palette.reset();
    }
    tooltip("The brush's colour now. Click to pick one that stays.");
    ImGui::SameLine();
    constexpr const char* single = "One colour";
    if (!begin_list("##palette", "Colours",
                    paint.palette ? palettes()[*paint.palette].name : single, share_of_line(1)))
        return tooltip("The colours that the brush slowly cycles through.");
    for (std::size_t i = 0; i < palettes().size(); ++i)
        if (list_item(static_cast<int>(i), palettes()[i].name, paint.palette == i))
            paint.palette = i;
    if (list_item(-1, single, !paint.palette)) paint.palette.reset();
    ImGui::EndCombo();
}

void size_control(Paint& paint) {
    slider({.key = "",
            .label = "Size",
            .unit = "%",
            .limits = {0.1, 100},
            .slider = {Paint::smallest, Paint::largest, 0.5},
            .help = "The brush's radius, as a share of the box's height. [ and ] change it too."},
           paint.size);
}

void either(const char* first, const char* second, bool& is_second) {
    if (button(first, share_of_line(2), !is_second)) is_second = false;
    ImGui::SameLine();
    if (button(second, share_of_line(1), is_second)) is_second = true;
}

void stir_options(Workbench& bench) {
    Paint& paint = bench.paint;
    color_controls(bench);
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

void ink_options(Workbench& bench) {
    color_controls(bench);
    size_control(bench.paint);
    slider(option<Stroke>("ink"), bench.paint.amount);
}

void heat_options(Workbench& bench) {
    either("Heat##way", "Cool", bench.tools.cools);
    size_control(bench.paint);
    slider({.key = "",
            .label = "Amount",
            .limits = {0, 1e6},
            .slider = {0, 4},
            .help = "How much a drag raises or lowers the temperature along its path."},
           bench.tools.heat);
    buoyancy_offer(bench);
}

void push_options(Workbench& bench) {
    either("Push##way", "Pull", bench.tools.pulls);
    size_control(bench.paint);
    slider({.key = "",
            .label = "Strength",
            .unit = "1/s",
            .limits = {0, 1e6},
            .slider = {0, 300, 10},
            .help = "How fast fluid wells up or drains away under the pointer: its divergence."},
           bench.tools.swell);
}

void obstacle_options(Workbench& bench) {
    Toolkit& kit = bench.tools;
    const bool in_3d = is_3d(bench.live.scene());
    const float width = share_of_line(3);
    for (std::size_t i = 0; i < outline_names.size(); ++i) {
        if (i % 3 != 0) ImGui::SameLine();
        const auto outline = static_cast<Outline>(i);
        const bool usable = !in_3d || works_in_3d(outline);
        ImGui::BeginDisabled(!usable);
        if (button(in_3d && outline == Outline::circle ? "Sphere" : outline_names[i], width,
                   kit.outline == outline))
            bench.choose_outline(outline);
        ImGui::EndDisabled();
        tooltip(usable ? "What the obstacle tool draws."
                       : "A 3D scene takes only spheres and boxes.",
                "Its key, pressed again, goes to the next.");
    }
    if (kit.outline == Outline::airfoil) slot_control(option<Obstacle>("naca"), &kit.naca);
    if (kit.outline == Outline::polygon)
        write_wrapped("Enter closes it too. Delete takes a corner back, and Esc drops them all.",
                      colors::muted, Font::small);
    if (kit.outline == Outline::freehand || kit.outline == Outline::wall)
        slider(
            {.key = "",
             .label = "Thickness",
             .unit = "%",
             .limits = {0, 100},
             .slider = {0.2, 15, 0.5},
             .help = "As a share of the box's height. However thin, a wall lets nothing through."},
            kit.thickness);
}

void emitter_options(Workbench& bench) {
    color_controls(bench);
    size_control(bench.paint);
    slider(option<Emitter>("rate"), bench.tools.emitter.rate);
    slider(option<Emitter>("heat"), bench.tools.emitter.heat);
}

void starting_ink_offer(Workbench& bench) {
    if (!has_starting_ink(bench.live.scene())) return;
    if (button("Clear the ink for good", share_of_line(1))) remove_all_ink(bench.live);
    tooltip(
        "Reset lays the scene's ink, pictures and text again. This removes them from the scene.");
}

void eraser_options(Workbench& bench) {
    size_control(bench.paint);
    if (is_3d(bench.live.scene()))
        return write_wrapped(
            "A sphere or a box cannot be cut. To remove one, select it and press Delete.",
            colors::muted, Font::small);
    toggle({.key = "", .label = "Ink and heat", .help = "Rub out the ink and the heat."},
           bench.tools.erases_fluid);
    ImGui::SameLine(ImGui::GetWindowWidth() / 2 + points(3));
    toggle({.key = "",
            .label = "Obstacles",
            .help = "Cut through obstacles. One with nothing left is deleted."},
           bench.tools.erases_obstacles);
}

} // namespace

void brush_section(Workbench& bench) {
    color_controls(bench);
    size_control(bench.paint);
}

void tool_section(Workbench& bench) {
    write_wrapped(bench.tool_hint(), colors::bright, Font::small);
    if (const auto selection = bench.selected()) return inspector(*selection, bench);
    switch (bench.tools.tool) {
    case Tool::stir: return stir_options(bench);
    case Tool::ink: return ink_options(bench);
    case Tool::heat: return heat_options(bench);
    case Tool::push: return push_options(bench);
    case Tool::obstacle: return obstacle_options(bench);
    case Tool::emitter: return emitter_options(bench);
    case Tool::eraser: eraser_options(bench); return starting_ink_offer(bench);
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
