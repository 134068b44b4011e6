#include "ui/panel.h"

#include "ui/sections.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl::ui {
namespace {

void gap() {
    ImGui::Dummy({0, points(3)});
}

void header(Workbench& bench) {
    action_button("File", bench, share_of_line(4), bench.menu_shown);
    ImGui::SameLine();
    scene_list(bench);
}

void transport(Workbench& bench) {
    const float width = share_of_line(4);
    const bool paused = bench.live.paused;
    action_button("Pause", bench, width, paused, paused ? "Resume###pause" : "Pause###pause");
    for (const char* name : {"Step", "Clear", "Reset"}) {
        ImGui::SameLine();
        action_button(name, bench, width);
    }
    slider({.key = "",
            .label = "Speed",
            .unit = "×",
            .limits = {0.001, 100},
            .slider = {0.05, 4, 0.005},
            .help = "How fast time runs, from slow motion up. The steps stay the same, so the flow "
                    "does too."},
           bench.live.speed);
}

void pages(Workbench& bench) {
    struct Tab {
        const char* name;
        void (*draw)(Workbench&);
        const char* help;
    };
    /// In the order of `Page`.
    static constexpr auto all = std::to_array<Tab>(
        {{"Fluid", fluid_section, "The solver's main settings."},
         {"World", world_section, "The edges of the box, heat, gravity, wind and turbulence."},
         {"Method", method_section, "The scheme of each stage. Swap any while the flow runs."},
         {"Lab", lab_section, "Look inside a step, and measure its errors."},
         {"Tool", tool_section, "The options of the tool in hand, or of what it has selected."},
         {"Look", look_section, "How the ink and the panel are drawn."},
         {"More", more_section, "The solver's other settings."}});
    std::array<std::string_view, all.size()> names;
    std::transform(all.begin(), all.end(), names.begin(), [](const Tab& one) { return one.name; });
    const std::vector<float> widths = widths_for(names);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const auto page = static_cast<Page>(i);
        if (tab(all[i].name, widths[i], page == bench.page)) bench.page = page;
        tooltip(all[i].help);
    }
    all[static_cast<std::size_t>(bench.page)].draw(bench);
}

void footer(Workbench& bench) {
    const float spare = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight();
    if (spare > 0) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare);
    const Readouts& now = bench.live.snapshot().readouts;
    const bool behind = !bench.live.paused && bench.live.pace() < 0.9;
    const float right = ImGui::GetCursorPosX() + share_of_line(1);
    ImGui::AlignTextToFramePadding();
    if (behind)
        write(
            fmt::format("{:.2f} s, at {:.2g}% of the set speed", now.time, 100 * bench.live.pace()),
            colors::warning, Font::small);
    else
        write(fmt::format("{:.2f} s   step {}   {} × {}{}", now.time, now.step, now.grid[0],
                          now.grid[1], now.layers > 0 ? fmt::format(" × {}", now.layers) : ""),
              colors::muted, Font::small);
    tooltip("Simulated time, steps made and cells. If the solver cannot keep up, the flow slows "
            "down and this line says by how much.");
    ImGui::SameLine(right - share_of_line(4));
    action_button("Keys", bench, share_of_line(1), bench.help_shown);
}

} // namespace

void draw_panel(Workbench& bench, float left) {
    begin_bar("Panel", left, ImGui::GetIO().DisplaySize.x - left);
    header(bench);
    gap();
    transport(bench);
    angle_of_attack(bench);
    gap();
    preset_section(bench);
    gap();
    view_section(bench);
    slice_section(bench);
    gap();
    pages(bench);
    readout_section(bench, ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight());
    footer(bench);
    ImGui::End();
}

} // namespace whorl::ui
