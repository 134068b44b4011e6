#include "ui/help.h"

#include "ui/widgets.h"

namespace whorl::ui {
namespace {

void row(const char* keys, const char* help) {
    ImGui::TableNextColumn();
    write(keys, colors::bright, Font::strong);
    ImGui::TableNextColumn();
    write(help);
}

} // namespace

void draw_help(Workbench& bench, Vec2 centre) {
    if (!bench.help_shown) return;
    ImGui::SetNextWindowPos(to_imgui(centre), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("Keys", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove);
    write("Mouse and keys", colors::text, Font::title);
    // Tight rows, so that all of them fit a small screen.
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {points(8), points(1)});
    if (ImGui::BeginTable("keys", 2, ImGuiTableFlags_SizingFixedFit)) {
        row("Drag", "Stir and lay ink. A click leaves a dab.");
        row("Right drag", "Stir without ink.");
        for (const Action& action : actions()) row(action.key_name, action.help);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    write("A click or Esc closes this.", colors::muted, Font::small);
    ImGui::End();
}

} // namespace whorl::ui
