#include "scene/edges.h"
#include "scene/keys/parameter_tables.h"
#include "ui/scene_control.h"
#include "ui/sections.h"
#include "ui/settings.h"
#include "ui/widgets.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// One edge at a time, with only the keys that its kind reads.
void edge_controls(Workbench& bench) {
    const auto key = [](std::size_t side, const char* name) {
        return fmt::format("edges.{}.{}", side_names.at(side), name);
    };
    const std::size_t count = side_count(bench.live.scene());
    if (bench.edge >= count) bench.edge = 0;
    // Six stand in two rows, each over its opposite.
    const std::size_t columns = count == 4 ? 4 : 3;
    const float width = share_of_line(static_cast<int>(columns));
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t side = count == 4 ? i : i % 3 * 2 + i / 3;
        if (i % columns > 0) ImGui::SameLine();
        const Parameter<Scene>& kind = find_parameter<Scene>(key(side, "kind"));
        if (button(std::string(kind.label).c_str(), width, side == bench.edge, colors::fill))
            bench.edge = side;
        tooltip(describe(kind, bench.live.scene()));
    }
    const auto edge = [&] { return *all_edges(bench.live.scene()).at(bench.edge); };
    const EdgeKind before = edge().kind;
    scene_control(key(bench.edge, "kind"), bench);
    const EdgeKind kind = edge().kind;
    // A new inflow that stood still would seem not to work.
    if (kind == EdgeKind::inflow && before != kind && edge().speed == 0)
        bench.live.submit(Set{key(bench.edge, "speed"), 1.0});
    if (kind == EdgeKind::inflow || kind == EdgeKind::no_slip)
        scene_control(key(bench.edge, "speed"), bench);
    if (kind == EdgeKind::inflow) scene_control(key(bench.edge, "profile"), bench);
    if (kind == EdgeKind::periodic) return;
    advised_control(key(bench.edge, "temperature"), bench);
}

void heat_controls(Workbench& bench) {
    for (const char* key :
         {"heat.diffusion", "heat.fade", "heat.expansion", "ink.weight", "forces.gravity"})
        advised_control(key, bench);
}

void wind_controls(Workbench& bench) {
    for (const char* key :
         {"forces.wind", "forces.wind_rate", "forces.turbulence", "forces.eddy_size", "seed"})
        scene_control(key, bench);
}

} // namespace

void world_section(Workbench& bench) {
    static constexpr auto names =
        std::to_array<std::string_view>({"Edges", "Heat and gravity", "Wind"});
    static constexpr std::array parts{edge_controls, heat_controls, wind_controls};
    const std::vector<float> widths = widths_for(names);
    ImGui::PushID("world");
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const auto part = static_cast<WorldPart>(i);
        if (tab(std::string(names[i]).c_str(), widths[i], part == bench.world_part))
            bench.world_part = part;
    }
    parts.at(static_cast<std::size_t>(bench.world_part))(bench);
    ImGui::PopID();
}

void buoyancy_offer(Workbench& bench) {
    if (heat_rises(bench.live.scene())) return scene_control("heat.expansion", bench);
    if (button("Let warm fluid rise", share_of_line(1))) bench.let_heat_rise();
    tooltip("Here heat is only carried along. This switches on gravity and buoyancy.",
            "They are under All controls, World.");
}

} // namespace whorl::ui
