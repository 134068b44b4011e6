#include "ui/sections.h"
#include "ui/widgets.h"

namespace whorl::ui {

void scene_list(Workbench& bench) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (button("##scene", share_of_line(1))) bench.gallery_shown = true;
    tooltip("Choose a scene or a lesson. It starts afresh, with its own settings.",
            bench.live.scene().about);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 pad = ImGui::GetStyle().FramePadding;
    constexpr std::string_view hint = "Gallery";
    write_at(list, {high.x - pad.x, low.y + pad.y}, 1, hint, colors::bright);
    list.PushClipRect(low, {high.x - 2 * pad.x - size_of(hint).x, high.y}, true);
    write_at(list, {low.x + pad.x, low.y + pad.y}, 0, bench.scenes[bench.chosen_scene].name,
             colors::text);
    list.PopClipRect();
}

} // namespace whorl::ui
