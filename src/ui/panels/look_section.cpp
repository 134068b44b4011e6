#include "render/display_keys.h"
#include "scene/dimensions.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <array>

namespace whorl::ui {
namespace {

void overlay_controls(ViewState& view, const Measurements& measurements, ActionRunner actions) {
    double tracers = view.look.tracers;
    if (slider(render::display_parameter("tracers"), tracers, true))
        view.look.tracers = static_cast<int>(tracers);
    const std::vector<float> widths = widths_for(
        std::to_array<std::string_view>({"Streamlines", "Forces", "Charts", "Save CSV"}));
    action_button("Streamlines", actions, widths[0], view.look.streamlines);
    ImGui::SameLine();
    action_button("Forces", actions, widths[1], measurements.charts.forces);
    ImGui::SameLine();
    action_button("Charts", actions, widths[2], measurements.charts.shown);
    ImGui::SameLine();
    action_button("Save CSV", actions, widths[3]);
}

} // namespace

void look_section(const live::LiveSession& live, ViewState& view, const Measurements& measurements,
                  const PanelState& panels, ActionRunner actions) {
    toggle(render::display_parameter("shading"), view.look.shading);
    ImGui::SameLine(0, points(18));
    toggle(render::display_parameter("bloom"), view.look.bloom);
    ImGui::SameLine(0, points(18));
    toggle(render::display_parameter("rays"), view.look.rays);
    if (is_3d(live.scene())) toggle(render::display_parameter("box"), view.look.box);
    overlay_controls(view, measurements, actions);

    const float width = item_width(2);
    ImGui::AlignTextToFramePadding();
    write(fmt::format("Panel size {:.0f}%", 100 * panels.scale));
    ImGui::SameLine(ImGui::GetCursorPosX() + width + ImGui::GetStyle().ItemSpacing.x);
    action_button("Smaller panel", actions, item_width(2), false, "Smaller");
    ImGui::SameLine();
    action_button("Larger panel", actions, item_width(1), false, "Larger");
    action_button("Full screen", actions, width);
    ImGui::SameLine();
    action_button("Save picture", actions, width);
}

} // namespace whorl::ui
