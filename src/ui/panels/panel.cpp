#include "ui/panels/panel.h"

#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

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

void gallery_button(Workspace& w) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (button("##scene", item_width(1))) w.panels.gallery_shown = true;
    tooltip("Choose a scene or a lesson. It starts afresh, with its own settings.",
            w.live.scene().about);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    constexpr std::string_view hint = "Gallery";
    write_at(list, {high.x - pad.x, low.y + pad.y}, 1, hint, colors::bright);
    list.PushClipRect(low, {high.x - 2 * pad.x - size_of(hint).x, high.y}, true);
    write_at(list, {low.x + pad.x, low.y + pad.y}, 0, w.documents.chosen().name, colors::text);
    list.PopClipRect();
}

void header(Workspace& w) {
    action_button("File", w.actions, item_width(4), w.panels.menu_shown);
    ImGui::SameLine();
    gallery_button(w);
}

void playback_controls(Workspace& w) {
    const float width = item_width(4);
    const bool paused = w.live.paused;
    action_button("Pause", w.actions, width, paused, paused ? "Resume###pause" : "Pause###pause");
    for (const char* name : {"Step", "Clear", "Reset"}) {
        ImGui::SameLine();
        action_button(name, w.actions, width);
    }
    slider({.key = "",
            .label = "Speed",
            .unit = "×",
            .limits = {0.001, 100},
            .slider = {0.05, 4, 0.005},
            .help = "How fast time runs, from slow motion up. The steps stay the same, so the flow "
                    "does too."},
           w.live.speed);
}

void pages(Workspace& w) {
    /// Their names and tooltips, in the order of `Page`.
    static constexpr auto all = std::to_array<std::pair<const char*, const char*>>(
        {{"Fluid", "The solver's main settings."},
         {"World", "The edges of the box, heat, gravity, wind and turbulence."},
         {"Method", "The scheme of each stage. Swap any while the flow runs."},
         {"Lab", "Look inside a step, and measure its errors."},
         {"Tool", "The options of the tool in hand, or of what it has selected."},
         {"Look", "How the ink and the panel are drawn."},
         {"More", "The solver's other settings."}});
    std::array<std::string_view, all.size()> names;
    std::ranges::transform(all, names.begin(), [](const auto& one) { return one.first; });
    const std::vector<float> widths = widths_for(names);
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        const auto page = static_cast<Page>(i);
        if (tab(all[i].first, widths[i], page == w.panels.page)) w.panels.page = page;
        tooltip(all[i].second);
    }
    switch (w.panels.page) {
    case Page::fluid: return fluid_section(w.live, w.measurements, w.panels, w.engine, w.actions);
    case Page::world: return world_section(w.live, w.panels);
    case Page::method: return method_section(w.live);
    case Page::lab: return lab_section(w.live, w.view, w.measurements, w.panels, w.actions);
    case Page::tool: return tool_section(w.live, w.tools, w.panels, w.actions);
    case Page::look: return look_section(w.live, w.view, w.measurements, w.panels, w.actions);
    case Page::more: return more_section(w.live);
    }
}

void status_line(const Workspace& w) {
    const Readouts& now = w.live.snapshot().readouts;
    ImGui::AlignTextToFramePadding();
    if (!w.live.paused && w.live.pace() < 0.9)
        write(fmt::format("At {:.2g}% of the set speed", 100 * w.live.pace()), colors::warning,
              Font::small);
    else if (w.panels.all_controls)
        write(fmt::format("step {}   {} × {}{}", now.step, now.grid[0], now.grid[1],
                          now.layers > 0 ? fmt::format(" × {}", now.layers) : ""),
              colors::muted, Font::small);
    else
        ImGui::Dummy({0, 0});
    tooltip("Steps made, and cells. If the solver cannot keep up, the flow slows down and this "
            "line says by how much.");
}

void footer(Workspace& w) {
    if (spare_height() > 0) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height());
    status_line(w);
    const bool all = w.panels.all_controls;
    const float keys = points(48);
    const float controls = points(all ? 58 : 94);
    same_line_from_right(controls + ImGui::GetStyle().ItemSpacing.x + keys);
    action_button("All controls", w.actions, controls, false,
                  all ? "Fewer###all" : "All controls###all");
    ImGui::SameLine();
    action_button("Keys", w.actions, keys, w.panels.help_shown);
}

void every_control(Workspace& w) {
    playback_controls(w);
    angle_of_attack(w.tools);
    gap();
    preset_section(w.live, w.method, w.view, w.panels, w.actions);
    gap();
    view_section(w.live, w.view, w.panels, w.actions);
    slice_section(w.live, w.view, w.actions);
    gap();
    pages(w);
    readout_section(w.live, w.measurements, w.documents, w.panels, spare_height());
}

/// What a group shows depends on what was chosen in it or above it, so no control moves from under
/// the pointer.
void main_controls(Workspace& w, Gallery& gallery) {
    const float width = item_width(3);
    const bool paused = w.live.paused;
    draw_playback(
        labelled_icon_button("Pause", w.actions, width, paused ? "Resume" : "Pause", paused),
        paused);
    ImGui::SameLine();
    draw_clear(labelled_icon_button("Clear", w.actions, width, "Clear"));
    ImGui::SameLine();
    draw_reset(labelled_icon_button("Reset", w.actions, width, "Reset"));

    const Tool tool = w.tools.options.tool;
    if (const auto selection = w.tools.selected()) {
        gap();
        inspector(*selection, w.live, w.tools, w.actions);
    } else {
        group(tool == Tool::stir ? "Drag to stir" : tool_labels.at(static_cast<std::size_t>(tool)));
        tool == Tool::stir ? brush_section(w.tools, w.panels)
                           : tool_section(w.live, w.tools, w.panels, w.actions);
    }
    group("Show");
    view_section(w.live, w.view, w.panels, w.actions);
    slice_section(w.live, w.view, w.actions);
    // On a small screen, the solver makes way for the keys of a selected object.
    if (w.tools.selected() && spare_height() < 6 * ImGui::GetFrameHeightWithSpacing()) return;
    group("Solver");
    preset_section(w.live, w.method, w.view, w.panels, w.actions);
    solver_sliders(w.live, w.measurements);
    if (!w.tools.selected()) angle_of_attack(w.tools);
    gap();

    // The plot and then the scenes give way to a tool's options.
    const float scenes = w.documents.in_lesson() ? 0 : points(Gallery::strip_height + 43);
    readout_section(w.live, w.measurements, w.documents, w.panels, spare_height() - scenes);
    if (scenes == 0 || spare_height() < scenes) return;
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height() - scenes);
    group("Scenes");
    gallery.draw_strip(w.live, w.documents, w.panels);
}

} // namespace

void draw_panel(Workspace& workspace, Gallery& gallery, const Rect& area) {
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    begin_bar("Panel", area, colors::panel, {padding.x, padding.y}, true);
    header(workspace);
    gap();
    workspace.panels.all_controls ? every_control(workspace) : main_controls(workspace, gallery);
    footer(workspace);
    ImGui::End();
}

} // namespace whorl::ui
