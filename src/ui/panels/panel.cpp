#include "ui/panels/panel.h"

#include "ui/panels/sections.h"
#include "ui/state/wind_tunnel.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <array>

namespace whorl::ui {
namespace {

/// The compact layout's panel scrolls, so it always has room for the plots. This is in points.
constexpr float drawer_plot_height = 90;

void gap() {
    ImGui::Dummy({0, points(3)});
}

void group(std::string_view name) {
    ImGui::Dummy({0, points(7)});
    write(name, colors::muted, Font::small);
}

/// Returns the height that is still free above the footer.
float spare_height() {
    return ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeight();
}

void gallery_button(Workspace& w) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (button("##scene", item_width(1))) w.panels.gallery_shown = true;
    tooltip("Choose a scene or a lesson. It starts from time zero, with its own settings.",
            w.live.scene().about);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    constexpr std::string_view hint = "Gallery";
    write_at(list, {high.x - pad.x, low.y + pad.y}, 1, hint, colors::bright);
    const float width = high.x - low.x - 3 * pad.x - size_of(hint).x;
    write_at(list, {low.x + pad.x, low.y + pad.y}, 0, shortened(w.documents.chosen().name, width),
             colors::text);
}

void playback_controls(Workspace& w) {
    RowLayout row(4);
    const bool paused = w.live.paused;
    action_button("Pause", w.actions, row.next(), paused,
                  paused ? "Resume###pause" : "Pause###pause");
    for (const char* name : {"Step", "Clear", "Reset"}) action_button(name, w.actions, row.next());
    slider({"Playback speed",
            "How fast the simulation plays. The time step stays the same, so the flow does too."},
           w.live.speed, {"×", {0.001, 100}}, {0.05, 4, 0.005});
}

void pages(Workspace& w) {
    /// The label and the tooltip of each `Page`.
    static constexpr auto all = std::to_array<ControlText>(
        {{"Fluid", "The solver's main settings."},
         {"World", "The edges of the box, heat, gravity, wind and turbulence."},
         {"Method", "The numerical scheme of each stage. Change any while the flow runs."},
         {"Lab", "Run a step stage by stage, and measure the method's errors."},
         {"Tool", "The options of the current tool, or of the selected object."},
         {"Look", "How the ink and the panel are drawn."},
         {"More", "The solver's other settings."},
         {"Tunnel", "A body in a stream: its shape, its Reynolds number and its drag."}});
    w.panels.page = tab_bar(all, w.panels.page);
    switch (w.panels.page) {
    case Page::fluid: return fluid_section(w.live, w.measurements, w.panels, w.engine, w.actions);
    case Page::world: return world_section(w.live, w.panels);
    case Page::method: return method_section(w.live);
    case Page::lab: return lab_section(w.live, w.view, w.measurements, w.panels, w.actions);
    case Page::tool: return tool_section(w.live, w.tools, w.panels, w.actions);
    case Page::look: return look_section(w.live, w.view, w.measurements, w.panels, w.actions);
    case Page::more: return more_section(w.live);
    case Page::tunnel: return tunnel_section(w.live, w.tools, w.measurements, w.panels, w.actions);
    }
}

void status_line(const Workspace& w) {
    const Readouts& now = w.live.snapshot().readouts;
    ImGui::AlignTextToFramePadding();
    if (!w.live.paused && w.live.pace() < 0.9)
        write(fmt::format("Slowed to {:.2g}%", 100 * w.live.pace()), colors::warning, Font::small);
    else if (w.panels.all_controls)
        write(fmt::format("step {}   {} × {}{}", now.step, now.grid[0], now.grid[1],
                          now.layers > 0 ? fmt::format(" × {}", now.layers) : ""),
              colors::muted, Font::small);
    else
        ImGui::Dummy({0, 0});
    tooltip("The step count and the grid size. If the solver cannot keep up with the playback "
            "speed, this line says how much slower it runs.");
}

void footer(Workspace& w) {
    if (spare_height() > 0) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height());
    status_line(w);
    const bool all = w.panels.all_controls;
    const float keys = points(48);
    const float controls = points(96);
    same_line_from_right(controls + ImGui::GetStyle().ItemSpacing.x + keys);
    action_button("All controls", w.actions, controls, false,
                  all ? "Main controls###all" : "All controls###all");
    ImGui::SameLine();
    action_button("Keys", w.actions, keys, w.panels.help_shown, uses_touch() ? "Help" : nullptr);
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
    readout_section(w.live, w.measurements, w.documents, w.panels,
                    w.panels.compact ? points(drawer_plot_height) : spare_height());
}

float scene_strip_height(const Workspace& w) {
    return w.documents.in_lesson() ? 0 : points(Gallery::strip_height + 36);
}

/// Draws the row of scenes just above the footer. It has only their names if room is short.
void scene_strip(Workspace& w, Gallery& gallery) {
    if (w.documents.in_lesson()) return;
    const bool has_pictures = spare_height() >= scene_strip_height(w);
    const float height = has_pictures ? scene_strip_height(w) : ImGui::GetFrameHeightWithSpacing();
    if (spare_height() < height) return;
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spare_height() - height);
    if (has_pictures) group("Scenes");
    gallery.draw_strip(w.documents,
                       has_pictures ? Gallery::StripStyle::pictures : Gallery::StripStyle::names);
}

/// Draws the first screen. A group's contents depend only on choices in it or above it, so no
/// control moves from under the pointer.
void main_controls(Workspace& w, Gallery& gallery) {
    RowLayout row(3);
    const bool paused = w.live.paused;
    const char* const label = paused ? "Resume" : "Pause";
    draw_playback(labelled_icon_button("Pause", w.actions, row.next(), label, paused), paused);
    draw_clear(labelled_icon_button("Clear", w.actions, row.next(), "Clear"));
    draw_reset(labelled_icon_button("Reset", w.actions, row.next(), "Reset"));

    const bool is_tunnel = is_wind_tunnel(w.live.scene());
    if (is_tunnel) {
        group("Wind tunnel");
        tunnel_section(w.live, w.tools, w.measurements, w.panels, w.actions);
    }
    const Tool tool = w.tools.options.tool;
    if (const auto selection = w.tools.selected()) {
        gap();
        inspector(*selection, w.live, w.tools, w.actions);
    } else if (!is_tunnel || tool != Tool::stir) {
        group(tool == Tool::stir ? "Drag to stir" : tool_names.at(static_cast<std::size_t>(tool)));
        tool == Tool::stir ? brush_section(w.tools, w.panels)
                           : tool_section(w.live, w.tools, w.panels, w.actions);
    }
    // In a wind tunnel, the views make way for a tool's options.
    if (is_tunnel && tool != Tool::stir && spare_height() < 3 * ImGui::GetFrameHeightWithSpacing())
        return;
    group("Show");
    view_section(w.live, w.view, w.panels, w.actions);
    slice_section(w.live, w.view, w.actions);
    if (is_tunnel) return scene_strip(w, gallery);
    // On a small screen, the solver makes way for the keys of a selected object.
    if (w.tools.selected() && spare_height() < 6 * ImGui::GetFrameHeightWithSpacing()) return;
    group(w.live.scene().liquid.enabled ? "Liquid" : "Solver");
    preset_section(w.live, w.method, w.view, w.panels, w.actions);
    solver_sliders(w.live, w.measurements);
    if (!w.tools.selected()) angle_of_attack(w.tools);
    gap();

    // When space is short, the plots and then the scenes are left out.
    readout_section(w.live, w.measurements, w.documents, w.panels,
                    spare_height() - scene_strip_height(w));
    scene_strip(w, gallery);
}

/// Draws the first screen of the compact layout. The dock and the drawer of tools have the rest.
void drawer_controls(Workspace& w, Gallery& gallery) {
    if (is_wind_tunnel(w.live.scene()))
        tunnel_section(w.live, w.tools, w.measurements, w.panels, w.actions);
    view_section(w.live, w.view, w.panels, w.actions);
    slice_section(w.live, w.view, w.actions);
    group(w.live.scene().liquid.enabled ? "Liquid" : "Solver");
    preset_section(w.live, w.method, w.view, w.panels, w.actions);
    solver_sliders(w.live, w.measurements);
    angle_of_attack(w.tools);
    readout_section(w.live, w.measurements, w.documents, w.panels, points(drawer_plot_height));
    group("Scenes");
    gallery.draw_strip(w.documents);
}

void header(Workspace& w) {
    const bool shares = is_offered(action_named("Share"));
    if (w.panels.compact) {
        RowLayout row =
            shares ? RowLayout({"File", "Share", "Reset", "Full screen"}) : RowLayout(3);
        action_button("File", w.actions, row.next(), w.panels.menu_shown);
        if (shares) action_button("Share", w.actions, row.next());
        action_button("Reset", w.actions, row.next());
        action_button("Full screen", w.actions, row.next());
        return;
    }
    const float width = item_width(shares ? 5 : 4);
    action_button("File", w.actions, width, w.panels.menu_shown);
    if (shares) ImGui::SameLine(), action_button("Share", w.actions, width);
    ImGui::SameLine();
    gallery_button(w);
}

} // namespace

void draw_panel(Workspace& workspace, Gallery& gallery, const Rect& area) {
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    begin_bar("Panel", area, colors::panel, {padding.x, padding.y}, true);
    header(workspace);
    gap();
    if (workspace.panels.all_controls)
        every_control(workspace);
    else
        workspace.panels.compact ? drawer_controls(workspace, gallery)
                                 : main_controls(workspace, gallery);
    footer(workspace);
    ImGui::End();
}

} // namespace whorl::ui
