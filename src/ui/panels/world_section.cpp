#include "scene/edges.h"
#include "scene/keys/parameter_tables.h"
#include "ui/panels/sections.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// One edge at a time, with only the keys that its kind reads.
void edge_controls(live::LiveSession& live, PanelState& panels) {
    const auto key = [](std::size_t side, const char* name) {
        return fmt::format("edges.{}.{}", side_names.at(side), name);
    };
    const std::size_t count = side_count(live.scene());
    if (panels.edge >= count) panels.edge = 0;
    // Six stand in two rows, each over its opposite.
    const std::size_t columns = count == 4 ? 4 : 3;
    const float width = item_width(static_cast<int>(columns));
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t side = count == 4 ? i : i % 3 * 2 + i / 3;
        if (i % columns > 0) ImGui::SameLine();
        const Parameter<Scene>& kind = find_parameter<Scene>(key(side, "kind"));
        if (button(std::string(kind.label).c_str(), width, side == panels.edge, colors::fill))
            panels.edge = side;
        tooltip(describe(kind, live.scene()));
    }
    const auto edge = [&] { return *all_edges(live.scene()).at(panels.edge); };
    const EdgeKind before = edge().kind;
    scene_control(key(panels.edge, "kind"), live);
    const EdgeKind kind = edge().kind;
    // A new inflow that stood still would seem not to work.
    if (kind == EdgeKind::inflow && before != kind && edge().speed == 0)
        live.submit(Set{key(panels.edge, "speed"), 1.0});
    if (kind == EdgeKind::inflow || kind == EdgeKind::no_slip)
        scene_control(key(panels.edge, "speed"), live);
    if (kind == EdgeKind::inflow) scene_control(key(panels.edge, "profile"), live);
    if (kind == EdgeKind::periodic) return;
    advised_control(key(panels.edge, "temperature"), live);
}

void heat_controls(live::LiveSession& live) {
    for (const char* key :
         {"heat.diffusion", "heat.fade", "heat.expansion", "ink.weight", "forces.gravity"})
        advised_control(key, live);
}

void wind_controls(live::LiveSession& live) {
    for (const char* key :
         {"forces.wind", "forces.wind_rate", "forces.turbulence", "forces.eddy_size", "seed"})
        scene_control(key, live);
}

} // namespace

void world_section(live::LiveSession& live, PanelState& panels) {
    static constexpr auto names =
        std::to_array<std::string_view>({"Edges", "Heat and gravity", "Wind"});
    const std::vector<float> widths = widths_for(names);
    ImGui::PushID("world");
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const auto part = static_cast<WorldPart>(i);
        if (tab(std::string(names[i]).c_str(), widths[i], part == panels.world_part))
            panels.world_part = part;
    }
    switch (panels.world_part) {
    case WorldPart::edges: edge_controls(live, panels); break;
    case WorldPart::heat: heat_controls(live); break;
    case WorldPart::wind: wind_controls(live);
    }
    ImGui::PopID();
}

void buoyancy_offer(live::LiveSession& live) {
    if (heat_rises(live.scene())) return scene_control("heat.expansion", live);
    if (button("Let warm fluid rise", item_width(1))) enable_buoyancy(live);
    tooltip("Here heat is only carried along. This switches on gravity and buoyancy.",
            "They are under All controls, World.");
}

} // namespace whorl::ui
