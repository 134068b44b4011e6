#include "base/color.h"
#include "render/display_keys.h"
#include "scene/dimensions.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

namespace whorl::ui {

namespace {

void background_control(live::LiveSession& live) {
    const Scene& scene = live.scene();
    const ParameterInfo& info = find_parameter<Scene>("show.background");
    if (Color color = live::paper_of(scene).value_or(Color{0, 0, 0}); color_swatch(color))
        live.submit(Backdrop{{hex_code(color)}});
    tooltip("The colour behind the ink. Import picture puts a picture there.", info.key);
    ImGui::SameLine();
    write(info.label);
    if (live.scene().show.background.name.empty()) return;
    same_line_from_right(points(90));
    if (button("Remove", points(90))) live.submit(Backdrop{});
    tooltip("Go back to black, or to white for dye.");
}

} // namespace

void look_section(live::LiveSession& live, ViewState& view, const Measurements& measurements,
                  const PanelState& panels, ActionRunner actions) {
    const auto control = [&](const char* key) {
        const auto& parameter = render::display_parameter(key);
        slot_control(parameter, parameter.slot(view.look));
    };
    control("shading");
    for (const char* key : {"bloom", "rays"}) ImGui::SameLine(0, points(18)), control(key);
    if (is_3d(live.scene())) control("box");
    background_control(live);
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
