#include "ui/widgets/action_buttons.h"

#include "ui/widgets/control_names.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

namespace whorl::ui {

std::string_view key_name(const Action& action) {
    return uses_touch() ? "" : action.shortcut.name;
}

std::string key_note(const Action& action) {
    return key_name(action).empty() ? "" : fmt::format("Key: {}", key_name(action));
}

void action_button(std::string_view name, ActionRunner actions, float width, bool highlighted,
                   const char* label) {
    const Action& action = action_named(name);
    if (button(label ? label : action.name, width, highlighted)) actions.perform(action);
    if (label) name_control(name);
    tooltip(action.help, key_note(action));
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

bool blank_button(const char* name, ImVec2 size, bool highlighted) {
    ImGui::PushID(name);
    ImGui::PushStyleColor(ImGuiCol_Button, highlighted ? colors::accent : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          highlighted ? colors::accent : colors::control_hovered);
    const bool pressed = ImGui::Button("", size);
    name_control(name);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
    return pressed;
}

IconPainter painter_for_item(bool usable) {
    return {*ImGui::GetWindowDrawList(),
            from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectSize()) / 2.0,
            Vec2(1, -1) * double{points(7.5F)}, usable ? colors::text : colors::border};
}

IconPainter icon_button(const char* name, ActionRunner actions, ImVec2 size, bool usable,
                        bool highlighted, const std::string& footnote) {
    const Action& action = action_named(name);
    if (blank_button(name, size, highlighted) && usable) actions.perform(action);
    tooltip(action.help, footnote + key_note(action));
    return painter_for_item(usable);
}

IconPainter captioned(IconPainter pen, std::string_view caption, ImU32 color) {
    write_at(pen.list, to_imgui(pen.centre + Vec2(0, points(6))), 0.5F, caption,
             pen.color == colors::text ? color : pen.color, Font::small);
    pen.centre.y -= points(8);
    pen.scale *= 1.3;
    return pen;
}

} // namespace whorl::ui
