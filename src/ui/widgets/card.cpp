#include "ui/widgets/card.h"

#include "ui/widgets/theme.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

Rect draw_window(const char* name, ImVec2 at, float anchor, ImVec2 max_size, ImGuiWindowFlags flags,
                 FunctionRef<void()> contents) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0, anchor});
    ImGui::SetNextWindowSizeConstraints({max_size.x, 0}, max_size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove);
    contents();
    const Rect area{from_imgui(ImGui::GetWindowPos()), from_imgui(ImGui::GetWindowSize())};
    ImGui::End();
    return area;
}

} // namespace

Rect draw_card(const char* name, const Rect& room, float anchor, float max_width,
               FunctionRef<void()> contents) {
    const float margin = points(12);
    const ImVec2 size = to_imgui(room.size - 2.0 * margin);
    const float width = std::floor(std::max(std::min(size.x, max_width), 1.0F));
    const ImVec2 at(static_cast<float>(room.centre().x) - width / 2,
                    static_cast<float>(room.corner.y) + margin + anchor * size.y);
    return draw_window(name, at, anchor, {width, std::max(size.y, 1.0F)}, 0, contents);
}

Rect draw_banner(const char* name, const Rect& room, float anchor, FunctionRef<void()> contents) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::banner);
    // A long text scrolls, so that most of the area is left to the pictures.
    const Rect area = draw_window(name, to_imgui(room.corner + Vec2(0, anchor * room.size.y)),
                                  anchor, to_imgui(room.size * Vec2(1, 0.4)),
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
            ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
            (scrolls ? 0 : ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(4);
}

void same_line_from_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    if (spare > 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
}

void draw_menu(const char* name, bool& shown, FunctionRef<void()> contents) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID was_shown = ImGui::GetID(name);
    if (shown && !storage.GetBool(was_shown)) ImGui::OpenPopup(name);
    if (ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) {
        contents();
        if (!shown) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    } else {
        shown = false;
    }
    storage.SetBool(was_shown, shown);
}

} // namespace whorl::ui
