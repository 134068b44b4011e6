#include "scene/edges.h"
#include "scene/formulas/formulas.h"
#include "scene/keys/parameter_tables.h"
#include "ui/panels/sections.h"
#include "ui/state/box_shape.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

void shape_control(live::LiveSession& live) {
    const Vec2 size = live.scene().domain.size;
    const auto is_chosen = [&](const BoxShape& shape) {
        return std::abs(size.x / size.y / shape.aspect - 1) < 0.01;
    };
    const auto chosen = std::ranges::find_if(box_shapes, is_chosen);
    const std::string shown =
        chosen != box_shapes.end() ? chosen->name : fmt::format("{:.3g} × {:.3g}", size.x, size.y);
    if (!begin_list("##shape", "Shape", shown, item_width(1)))
        return tooltip("The box's width over its height. The flow is stretched to fit, and the "
                       "objects keep their places relative to the box.",
                       "domain.size");
    for (std::size_t i = 0; i < box_shapes.size(); ++i)
        if (list_item(static_cast<int>(i), box_shapes[i].name, is_chosen(box_shapes[i])))
            reshape_box(live, box_shapes[i].aspect);
    ImGui::EndCombo();
}

/// Draws a button for each edge, and the chosen edge's keys that its kind uses.
void edge_controls(live::LiveSession& live, PanelState& panels) {
    const auto key = [](std::size_t side, const char* name) {
        return fmt::format("edges.{}.{}", side_names.at(side), name);
    };
    const std::size_t count = side_count(live.scene());
    if (panels.edge >= count) panels.edge = 0;
    // In 3D the six buttons form two rows, with opposite edges above one another.
    RowLayout row(count == 4 ? 4 : 3);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t side = count == 4 ? i : i % 3 * 2 + i / 3;
        const Parameter<Scene>& kind = find_parameter<Scene>(key(side, "kind"));
        if (button(std::string(kind.label).c_str(), row.next(), side == panels.edge, colors::fill))
            panels.edge = side;
        tooltip(describe(kind, live.scene()));
    }
    const auto edge = [&] { return *all_edges(live.scene()).at(panels.edge); };
    const EdgeKind before = edge().kind;
    scene_control(key(panels.edge, "kind"), live);
    const EdgeKind kind = edge().kind;
    // A new inflow that stood still would seem not to work.
    if (kind == EdgeKind::inflow && before != kind && edge().speed == 0 &&
        formula_text(live.scene(), key(panels.edge, "speed")).empty())
        live.submit(Set{key(panels.edge, "speed"), 1.0});
    if (kind == EdgeKind::inflow || kind == EdgeKind::no_slip)
        scene_control(key(panels.edge, "speed"), live);
    if (kind == EdgeKind::inflow) scene_control(key(panels.edge, "profile"), live);
    if (kind == EdgeKind::far_field) scene_control("edges.stream", live);
    if (kind == EdgeKind::periodic) return;
    control_with_warnings(key(panels.edge, "temperature"), live);
}

} // namespace

// A side changes once its slider is let go, since each new size stretches the flow.
void box_size_control(live::LiveSession& live) {
    const Scene& scene = live.scene();
    const int axes = axes_of(scene);
    const Vec3 box(scene.domain.size, scene.domain.depth.value_or(0));
    const double decade = std::pow(10.0, std::round(std::log10(box.y)));
    for (int axis = 0; axis < axes; ++axis) {
        ParameterInfo info = find_parameter<Scene>("domain.size");
        info.label = std::array{"Width", "Height", "Depth"}.at(axis);
        info.unit = "";
        info.slider = {0.25 * decade, 8 * decade, 0.05 * decade};
        info.help = "A side of the box. The cells and the objects keep their sizes.";
        const ImGuiID id = ImGui::GetID(info.label.data());
        float& dragged = *ImGui::GetStateStorage()->GetFloatRef(id, 0);
        double side = dragged > 0 ? dragged : box[axis];
        if (axis > 0) ImGui::SameLine();
        if (slider(info, side, false, item_width(axes - axis))) dragged = static_cast<float>(side);
        if (dragged == 0 || ImGui::IsMouseDown(ImGuiMouseButton_Left)) continue;
        Vec3 size = box;
        size[axis] = std::stod(fmt::format("{:.6g}", std::exchange(dragged, 0)));
        resize_box(live, size);
    }
}

void world_section(live::LiveSession& live, PanelState& panels) {
    static constexpr auto parts = std::to_array<ControlText>(
        {{"Box", "The shape of the box, and the boundary condition on each edge."},
         {"Heat and gravity", "Heat conduction, cooling and buoyancy."},
         {"Fire", "How fuel burns, and what it gives."},
         {"Wind", "Wind, and random turbulent forcing."}});
    ImGui::PushID("world");
    panels.world_part = tab_bar(parts, panels.world_part);
    if (panels.world_part == WorldPart::edges)
        shape_control(live), box_size_control(live), edge_controls(live, panels);
    if (panels.world_part == WorldPart::heat)
        for (const char* key :
             {"heat.diffusion", "heat.fade", "heat.expansion", "ink.weight", "forces.gravity"})
            control_with_warnings(key, live);
    if (panels.world_part == WorldPart::fire)
        for (const char* key :
             {"fire.ignition", "fire.rate", "fire.heat", "fire.soot", "fire.expansion"})
            scene_control(key, live);
    if (panels.world_part == WorldPart::wind)
        for (const char* key :
             {"forces.wind", "forces.wind_rate", "forces.turbulence", "forces.eddy_size", "seed"})
            scene_control(key, live);
    ImGui::PopID();
}

} // namespace whorl::ui
