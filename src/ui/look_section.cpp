#include "ui/sections.h"
#include "ui/widgets.h"

#include <fmt/format.h>

namespace whorl::ui {

void look_section(Workbench& bench) {
    toggle({.key = "",
            .label = "Shading",
            .help = "Light the ink from the side, as if thick ink stood higher than thin."},
           bench.look.shading);
    toggle({.key = "", .label = "Bloom", .help = "Let bright ink glow into the dark around it."},
           bench.look.bloom);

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
