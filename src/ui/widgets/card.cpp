#include "ui/widgets/card.h"

#include "ui/widgets/theme.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

Rect draw_window(const char* name, ImVec2 at, float down, ImVec2 most, ImGuiWindowFlags flags,
                 FunctionRef<void()> contents) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0, down});
    ImGui::SetNextWindowSizeConstraints({most.x, 0}, most);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove);
    contents();
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::End();
    return {{corner.x, corner.y}, {size.x, size.y}};
}

} // namespace

Rect draw_card(const char* name, const Rect& room, float down, float max_width,
               FunctionRef<void()> contents) {
    const float margin = points(12);
    const ImVec2 size = to_imgui(room.size - 2.0 * margin);
    const float width = std::floor(std::max(std::min(size.x, max_width), 1.0F));
    const ImVec2 at(static_cast<float>(room.centre().x) - width / 2,
                    static_cast<float>(room.corner.y) + margin + down * size.y);
    return draw_window(name, at, down, {width, std::max(size.y, 1.0F)}, 0, contents);
}

Rect draw_banner(const char* name, const Rect& room, float down, FunctionRef<void()> contents) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::banner);
    // However long its text, it leaves most of the room to the pictures, and scrolls.
    const Rect area = draw_window(name, to_imgui(room.corner + Vec2(0, down * room.size.y)), down,
                                  to_imgui(room.size * Vec2(1, 0.4)),
                                  ImGuiWindowFlags_NoBringToFrontOnFocus, contents);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    return area;
}

void begin_bar(const char* name, const Rect& area, colors::Rgba color, Vec2 padding, bool scrolls) {
    ImGui::SetNextWindowPos(to_imgui(area.corner));
    ImGui::SetNextWindowSize(to_imgui(area.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(padding));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
            ImGuiWindowFlags_NoBringToFrontOnFocus |
            (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(4);
}

void same_line_from_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    if (spare > 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
}

void draw_menu(const char* name, bool& shown, bool& was_shown, FunctionRef<void()> contents) {
    if (shown && !was_shown) ImGui::OpenPopup(name);
    if (ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) {
        contents();
        if (!shown) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    } else {
        shown = false;
    }
    was_shown = shown;
}

} // namespace whorl::ui
