#include "render/display_keys.h"
#include "scene/dimensions.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

namespace whorl::ui {

void look_section(const live::LiveSession& live, ViewState& view, const Measurements& measurements,
                  const PanelState& panels, ActionRunner actions) {
    const auto control = [&](const char* key) {
        const auto& parameter = render::display_parameter(key);
        slot_control(parameter, parameter.slot(view.look));
    };
    control("shading");
    for (const char* key : {"bloom", "rays"}) ImGui::SameLine(0, points(18)), control(key);
    if (is_3d(live.scene())) control("box");
    control("tracers");
    RowLayout row({"Streamlines", "Forces", "Charts", "Save CSV"});
    action_button("Streamlines", actions, row.next(), view.look.streamlines);
    action_button("Forces", actions, row.next(), measurements.charts.forces);
    action_button("Charts", actions, row.next(), measurements.charts.shown);
    action_button("Save CSV", actions, row.next());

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
