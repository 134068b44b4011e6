#include "ui/dialogs/file_menu.h"

#include "base/strings.h"
#include "os/browser.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

std::string age_of(const AutosaveEntry& work) {
    const auto age = std::filesystem::file_time_type::clock::now() - work.when;
    const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(age).count();
    if (minutes < 1) return "just now";
    if (minutes < 120) return fmt::format("{} min ago", minutes);
    if (minutes / 60 < 48) return fmt::format("{} hours ago", minutes / 60);
    return fmt::format("{} days ago", minutes / 60 / 24);
}

void menu_heading(std::string_view text) {
    ImGui::Separator();
    if (!text.empty()) write(text, colors::muted, Font::small);
}

/// Draws a menu item whose text and hint are shortened to fit the line.
bool fitted_item(int id, const std::string& text, const std::string& hint) {
    const float room = item_width(1) - points(26);
    const std::string right = shortened(one_line(hint), 0.45F * room);
    return list_item(id, shortened(one_line(text), room - size_of(right).x), false, right);
}

void menu_contents(live::LiveSession& live, Requests& requests, ActionRunner actions,
                   FileController& files) {
    if (ImGui::IsWindowAppearing()) files.autosave.refresh();
    int id = 0;
    const auto action_item = [&](const char* name, const char* label) {
        const Action& action = action_named(name);
        if (!is_offered(action)) return;
        const std::string_view reason = why_unavailable(action, live.scene());
        if (list_item(id++, label, false, key_name(action), reason)) actions.perform(action);
        if (reason.empty()) tooltip(action.help);
    };
    action_item("Open", "Open…");
    action_item("Save", os::in_browser ? "Download document" : "Save");
    action_item("Save as", "Save as…");
    action_item("Save scene", os::in_browser ? "Download scene" : "Save scene as TOML…");
    action_item("Share", "Share a link…");
    menu_heading("");
    action_item("Import picture", "Import picture…");
    action_item("Import shape", "Import airfoil or mesh…");
    action_item("Add text", "Add text…");
    if (!live.scene().show.background.name.empty() && list_item(-1, "Remove the background", false))
        live.submit(Backdrop{});
    action_item("Export", "Export…");
    action_item("Save picture", os::in_browser ? "Download picture" : "Save picture");
    action_item("Save CSV", os::in_browser ? "Download CSV" : "Save measurements as CSV");

    if (!files.preferences.recent.files.empty()) menu_heading("Recent");
    for (const std::filesystem::path& file : files.preferences.recent.files) {
        if (fitted_item(id++, file.filename().string(), file.parent_path().filename().string()))
            requests.open = file;
        tooltip(one_line(file.string()));
    }
    if (!files.autosave.entries().empty()) menu_heading("Unsaved work");
    for (const AutosaveEntry& work : files.autosave.entries()) {
        if (fitted_item(id++, work.name, age_of(work))) files.autosave.recover(work);
        tooltip(work.cause == AutosaveEntry::Cause::replacement
                    ? "Recover the work that another scene replaced."
                : work.cause == AutosaveEntry::Cause::reset
                    ? "Recover the work from before a reset."
                    : "Recover the work that was open when a window closed.");
    }
    menu_heading("");
    action_item("Licences", "Licences");
    action_item("Quit", "Quit");
}

} // namespace

void draw_file_menu(live::LiveSession& live, Requests& requests, PanelState& panels,
                    ActionRunner actions, FileController& files) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(points(panel_width - 16), display.x);
    ImGui::SetNextWindowPos({display.x - points(8), points(43)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {width, std::max(display.y - points(51), 1.0F)});
    draw_menu("File", panels.menu_shown, [&] { menu_contents(live, requests, actions, files); });
}

Rect recovery_card(Autosave& autosave, const Rect& room) {
    const std::optional<AutosaveEntry> work = autosave.offer(); // A button may clear the original.
    if (!work) return {};
    return draw_card("Recovery", room, 0, points(400), [&] {
        write_wrapped(os::in_browser ? "Your last visit left unsaved work"
                                     : "Whorl stopped before your work was saved",
                      colors::text, Font::strong);
        write_wrapped(
            fmt::format("A copy of {} was kept {}.", in_quotes(work->name), age_of(*work)),
            colors::muted);
        ImGui::Spacing();
        const float width = item_width(2);
        if (button("Recover", width, true)) autosave.recover(*work);
        tooltip("Continue from the copy, with its timeline.", key_note(action_named("Recover")));
        ImGui::SameLine();
        if (button("Not now", width)) autosave.decline();
        tooltip("The copy stays in the File menu.");
    });
}

} // namespace whorl::ui
