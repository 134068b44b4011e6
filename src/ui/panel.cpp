#include "ui/panel.h"

#include "ui/action_buttons.h"
#include "ui/card.h"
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

void group(std::string_view name) {
    ImGui::Dummy({0, points(7)});
    write(name, colors::muted, Font::small);
}

/// Over the footer.
float spare_height() {
    return ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight();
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

void status_line(const Workbench& bench) {
    const Readouts& now = bench.live.snapshot().readouts;
    ImGui::AlignTextToFramePadding();
    if (!bench.live.paused && bench.live.pace() < 0.9)
        write(fmt::format("At {:.2g}% of the set speed", 100 * bench.live.pace()), colors::warning,
              Font::small);
    else if (bench.all_controls)
        write(fmt::format("step {}   {} × {}{}", now.step, now.grid[0], now.grid[1],
                          now.layers > 0 ? fmt::format(" × {}", now.layers) : ""),
              colors::muted, Font::small);
    else
        ImGui::Dummy({0, 0});
    tooltip("Steps made, and cells. If the solver cannot keep up, the flow slows down and this "
            "line says by how much.");
}

void footer(Workbench& bench) {
    if (spare_height() > 0) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height());
    status_line(bench);
    const bool all = bench.all_controls;
    const float keys = points(48);
    const float controls = points(all ? 58 : 94);
    same_line_from_right(controls + ImGui::GetStyle().ItemSpacing.x + keys);
    action_button("All controls", bench, controls, false,
                  all ? "Fewer###all" : "All controls###all");
    ImGui::SameLine();
    action_button("Keys", bench, keys, bench.help_shown);
}

void every_control(Workbench& bench) {
    transport(bench);
    angle_of_attack(bench);
    gap();
    preset_section(bench);
    gap();
    view_section(bench);
    slice_section(bench);
    gap();
    pages(bench);
    readout_section(bench, spare_height());
}

/// What a group shows depends on what was chosen in it or above it, so no control moves from under
/// the pointer.
void main_controls(Workbench& bench, Gallery& gallery) {
    const float width = share_of_line(3);
    const bool paused = bench.live.paused;
    draw_playback(pictured_button("Pause", bench, width, paused ? "Resume" : "Pause", paused),
                  paused);
    ImGui::SameLine();
    draw_clear(pictured_button("Clear", bench, width, "Clear"));
    ImGui::SameLine();
    draw_reset(pictured_button("Reset", bench, width, "Reset"));

    const Tool tool = bench.tools.tool;
    if (const auto selection = bench.selected()) {
        gap();
        inspector(*selection, bench);
    } else {
        group(tool == Tool::stir ? "Drag to stir" : tool_labels.at(static_cast<std::size_t>(tool)));
        tool == Tool::stir ? brush_section(bench) : tool_section(bench);
    }
    group("Show");
    view_section(bench);
    slice_section(bench);
    // On a small screen, the solver makes way for the keys of a selected object.
    if (bench.selected() && spare_height() < 6 * ImGui::GetFrameHeightWithSpacing()) return;
    group("Solver");
    preset_section(bench);
    solver_sliders(bench);
    if (!bench.selected()) angle_of_attack(bench);
    gap();

    // The plot and then the scenes give way to a tool's options.
    const float scenes = bench.in_lesson() ? 0 : points(Gallery::strip_height + 43);
    readout_section(bench, spare_height() - scenes);
    if (scenes == 0 || spare_height() < scenes) return;
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height() - scenes);
    group("Scenes");
    gallery.draw_strip(bench);
}

} // namespace

void draw_panel(Workbench& bench, Gallery& gallery, const Rect& area) {
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    begin_bar("Panel", area, colors::panel, {padding.x, padding.y}, true);
    header(bench);
    gap();
    bench.all_controls ? every_control(bench) : main_controls(bench, gallery);
    footer(bench);
    ImGui::End();
}

} // namespace whorl::ui
