#include "ui/panels/cards.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <vector>

namespace whorl::ui {
namespace {

using HelpColumn = std::vector<ActionGroup>;

constexpr float column_width = 204; // In points, as is the next.
constexpr float key_width = 84;

/// Lists the mouse buttons as if they were keys, and then the actions.
std::vector<ActionGroup> help_groups() {
    std::vector<ActionGroup> groups{
        {"Mouse",
         {{"Use the tool",
           "Left button",
           "Use the current tool. At first that is Stir, which also throws free bodies.",
           {}},
          {"Stir without ink",
           "Right button",
           "Stir without ink. Heat, Push and Drop do their opposite. In 3D, orbit.",
           {}},
          {"Zoom", "Wheel", "Zoom about the pointer.", {}},
          {"Pan", "Middle button", "Pan the picture. In 3D, orbit.", {}}}}};
    groups.insert(groups.end(), action_groups().begin(), action_groups().end());
    for (ActionGroup& group : groups)
        std::erase_if(group.actions, [](const Action& one) { return *one.shortcut.name == '\0'; });
    return groups;
}

/// Each group goes under the column that is shortest so far.
std::vector<HelpColumn> split_into_columns(std::vector<ActionGroup> groups, std::size_t count) {
    std::vector<HelpColumn> columns(count);
    std::vector<std::size_t> heights(count);
    for (ActionGroup& group : groups) {
        const auto shortest = std::ranges::min_element(heights) - heights.begin();
        heights[shortest] += group.actions.size() + 2;
        columns[shortest].push_back(std::move(group));
    }
    return columns;
}

/// Draws a column, and returns the help of the line under the pointer, or null.
const char* draw_column(const HelpColumn& column) {
    const char* pointed = nullptr;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 size{points(column_width), size_of("", Font::small).y + points(4)};
    ImGui::BeginGroup();
    for (const ActionGroup& group : column) {
        ImGui::Dummy({0, points(12)});
        write(group.heading, colors::text, Font::strong);
        ImGui::Dummy({0, points(2)});
        for (const Action& line : group.actions) {
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::Dummy(size);
            if (ImGui::IsItemHovered()) {
                pointed = line.help;
                list.AddRectFilled({at.x - points(4), at.y},
                                   {at.x + size.x - points(4), at.y + size.y},
                                   colors::control_hovered, points(3));
            }
            write_at(list, {at.x, at.y + points(2)}, 0, line.shortcut.name, colors::bright,
                     Font::small);
            write_at(list, {at.x + points(key_width), at.y + points(2)}, 0, line.name, colors::text,
                     Font::small);
        }
    }
    ImGui::EndGroup();
    return pointed;
}

} // namespace

void draw_help(PanelState& panels) {
    if (!panels.help_shown) return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float margins = 2 * style.WindowPadding.x + style.ScrollbarSize;
    const int count =
        std::clamp(static_cast<int>((display.x - margins) / points(column_width)), 1, 4);
    const float width = static_cast<float>(count) * points(column_width);
    // The list is centred over the canvas if it fits there. In a small window it scrolls.
    const float canvas =
        display.x - (panels.panel_shown ? points(panel_width + tool_bar_width) : 0);
    ImGui::SetNextWindowPos({(width + margins < canvas ? canvas : display.x) / 2, display.y / 2},
                            ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("Keys", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove);
    write("Mouse and keys", colors::text, Font::title);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const ImVec2 caption = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, size_of("").y});
    const char* pointed = nullptr;
    for (const HelpColumn& column : split_into_columns(help_groups(), count)) {
        if (const char* const help = draw_column(column)) pointed = help;
        ImGui::SameLine();
    }
    ImGui::PopStyleVar();
    write_at(
        *ImGui::GetWindowDrawList(), caption, 0,
        shortened(pointed ? pointed : "Point at a line for details. A click or Esc closes this.",
                  width),
        pointed ? colors::text : colors::muted);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0) && ImGui::GetScrollMaxY() == 0)
        panels.help_shown = false;
    ImGui::End();
}

} // namespace whorl::ui
