#include "ui/widgets/action_buttons.h"

#include "ui/widgets/control_names.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

namespace whorl::ui {

void action_button(std::string_view name, ActionRunner actions, float width, bool highlighted,
                   const char* label) {
    const Action& action = action_named(name);
    if (button(label ? label : action.name, width, highlighted)) actions.perform(action);
    if (label) name_control(name);
    tooltip(action.help, fmt::format("Key: {}", action.shortcut.name));
}

IconPainter labelled_icon_button(const char* name, ActionRunner actions, float width,
                                 std::string_view label, bool highlighted) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    action_button(name, actions, width, highlighted, fmt::format("##{}", name).c_str());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float icon = points(20);
    const float left = std::round(at.x + (width - icon - size_of(label).x) / 2);
    write_at(list, {left + icon, at.y + ImGui::GetStyle().FramePadding.y}, 0, label, colors::text);
    return {list, Vec2(left + points(6), at.y + ImGui::GetFrameHeight() / 2),
            Vec2(1, -1) * double{points(6.5F)}, colors::text};
}

IconPainter icon_button(const char* name, ActionRunner actions, ImVec2 size, bool usable,
                        bool highlighted, const std::string& footnote) {
    const Action& action = action_named(name);
    ImGui::PushID(name);
    ImGui::PushStyleColor(ImGuiCol_Button, highlighted ? colors::accent : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          highlighted ? colors::accent : colors::control_hovered);
    if (ImGui::Button("", size) && usable) actions.perform(action);
    name_control(name);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    tooltip(action.help, fmt::format("{}Key: {}", footnote, action.shortcut.name));
    return {*ImGui::GetWindowDrawList(),
            from_imgui(ImGui::GetItemRectMin()) + from_imgui(size) / 2.0,
            Vec2(1, -1) * double{points(7.5F)}, usable ? colors::text : colors::border};
}

} // namespace whorl::ui
