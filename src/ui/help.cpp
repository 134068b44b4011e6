#include "ui/help.h"

#include "ui/actions.h"
#include "ui/widgets.h"

#include <algorithm>
#include <array>
#include <vector>

namespace whorl::ui {
namespace {

using Row = std::array<const char*, 2>;

std::vector<Row> all_rows() {
    std::vector<Row> rows{
        {"Drag", "Use the tool in hand. The first one stirs and lays ink."},
        {"Right drag", "Stir without ink; or cool, or pull. In 3D, orbit."},
        {"Wheel", "Zoom about the pointer."},
        {"Middle drag", "Move the view. In 3D, orbit, as does a drag beside the slice."}};
    for (const Action& action : actions()) rows.push_back({action.key_name, action.help});
    return rows;
}

/// With `lines` rows in each column, and the margins of its window.
float width_of_list(const std::vector<Row>& rows, std::size_t lines) {
    float width = 2 * ImGui::GetStyle().WindowPadding.x;
    for (std::size_t first = 0; first < rows.size(); first += lines) {
        for (std::size_t part = 0; part < 2; ++part) {
            float widest = 0;
            for (std::size_t i = first; i < std::min(first + lines, rows.size()); ++i)
                widest = std::max(widest, size_of(rows[i][part], Font::small).x);
            width += widest + points(16);
        }
    }
    return width;
}

} // namespace

void draw_help(Workbench& bench) {
    if (!bench.help_shown) return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const std::size_t columns = display.x > points(860) ? 2 : 1;
    // Over the canvas, as far as it fits there.
    const float beside = bench.panel_shown ? points(panel_width + tool_bar_width) : 0;
    const std::vector<Row> rows = all_rows();
    const std::size_t lines = (rows.size() + columns - 1) / columns;
    const float middle = std::max((display.x - beside) / 2, width_of_list(rows, lines) / 2);
    ImGui::SetNextWindowPos({middle, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("Keys", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove);
    write("Mouse and keys", colors::text, Font::title);
    ImGui::SameLine(0, points(20));
    ImGui::AlignTextToFramePadding();
    write("A click or Esc closes this.", colors::muted, Font::small);
    // Tight rows, so that all of them fit a small screen. A narrow one scrolls.
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {points(8), points(0.5F)});
    if (ImGui::BeginTable(columns == 1 ? "narrow" : "wide", static_cast<int>(2 * columns),
                          ImGuiTableFlags_SizingFixedFit)) {
        for (std::size_t cell = 0; cell < lines * columns; ++cell) {
            const std::size_t i = cell % columns * lines + cell / columns;
            for (std::size_t part = 0; part < 2 && i < rows.size(); ++part) {
                ImGui::TableNextColumn();
                write(rows[i][part], part == 0 ? colors::bright : colors::text, Font::small);
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0) && ImGui::GetScrollMaxY() == 0)
        bench.help_shown = false;
    ImGui::End();
}

} // namespace whorl::ui
