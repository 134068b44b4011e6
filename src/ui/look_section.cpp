#include "render/display_keys.h"
#include "ui/action_buttons.h"
#include "ui/sections.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <array>

namespace whorl::ui {
namespace {

void overlay_controls(Workbench& bench) {
    double tracers = bench.look.tracers;
    if (slider(render::display_parameter("tracers"), tracers, true))
        bench.look.tracers = static_cast<int>(tracers);
    const std::vector<float> widths = widths_for(
        std::to_array<std::string_view>({"Streamlines", "Forces", "Charts", "Save CSV"}));
    action_button("Streamlines", bench, widths[0], bench.look.streamlines);
    ImGui::SameLine();
    action_button("Forces", bench, widths[1], bench.instruments.forces);
    ImGui::SameLine();
    action_button("Charts", bench, widths[2], bench.instruments.charts);
    ImGui::SameLine();
    action_button("Save CSV", bench, widths[3]);
}

} // namespace

void look_section(Workbench& bench) {
    toggle(render::display_parameter("shading"), bench.look.shading);
    ImGui::SameLine(0, points(18));
    toggle(render::display_parameter("bloom"), bench.look.bloom);
    ImGui::SameLine(0, points(18));
    toggle(render::display_parameter("rays"), bench.look.rays);
    if (is_3d(bench.live.scene())) toggle(render::display_parameter("box"), bench.look.box);
    overlay_controls(bench);

    const float width = share_of_line(2);
    ImGui::AlignTextToFramePadding();
    write(fmt::format("Panel size {:.0f}%", 100 * bench.zoom));
    ImGui::SameLine(ImGui::GetCursorPosX() + width + ImGui::GetStyle().ItemSpacing.x);
    action_button("Smaller panel", bench, share_of_line(2), false, "Smaller");
    ImGui::SameLine();
    action_button("Larger panel", bench, share_of_line(1), false, "Larger");
    action_button("Full screen", bench, width);
    ImGui::SameLine();
    action_button("Save picture", bench, width);
}

} // namespace whorl::ui
