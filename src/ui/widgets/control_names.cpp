#include "ui/widgets/control_names.h"

#include "ui/widgets/theme.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace whorl::ui {
namespace {

// Like ImGui's own state, these belong to the one window.
std::vector<NamedControl> frame_controls;
int frame_of_controls = -1;

} // namespace

void name_control(std::string_view label) {
    name_control(label,
                 {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectSize())});
}

void name_control(std::string_view label, const render::Rect& area) {
    if (std::exchange(frame_of_controls, ImGui::GetFrameCount()) != ImGui::GetFrameCount())
        frame_controls.clear();
    label.remove_prefix(std::min(label.find_first_not_of('#'), label.size()));
    frame_controls.push_back({std::string(label.substr(0, label.find("##"))), area});
}

std::span<const NamedControl> named_controls() {
    if (frame_of_controls != ImGui::GetFrameCount()) return {};
    return frame_controls;
}

} // namespace whorl::ui
