#include "ui/dialogs/file_menu.h"

#include "base/strings.h"
#include "ui/widgets/card.h"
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

/// An item whose text and hint are cut to fit the line.
bool fitted_item(int id, const std::string& text, const std::string& hint) {
    const float room = item_width(1) - points(26);
    const std::string right = shortened(one_line(hint), 0.45F * room);
    return list_item(id, shortened(one_line(text), room - size_of(right).x), false, right);
}

void action_item(int id, const char* name, const char* label, const live::LiveSession& live,
                 ActionRunner actions) {
    const Action& action = action_named(name);
    const std::string_view reason = why_unavailable(action, live.scene());
    if (list_item(id, label, false, action.shortcut.name, reason)) actions.perform(action);
    if (reason.empty()) tooltip(action.help);
}

void menu_contents(live::LiveSession& live, Requests& requests, ActionRunner actions,
                   FileController& files) {
    int id = 0;
    action_item(id++, "Open", "Open…", live, actions);
    action_item(id++, "Save", "Save", live, actions);
    action_item(id++, "Save as", "Save as…", live, actions);
    action_item(id++, "Save scene", "Save scene as TOML…", live, actions);
    menu_heading("");
    action_item(id++, "Import picture", "Import picture…", live, actions);
    action_item(id++, "Add text", "Add text…", live, actions);
    if (live.scene().show.background.image && list_item(id, "Remove the background", false))
        live.submit(Backdrop{});
    ++id;
    action_item(id++, "Export", "Export…", live, actions);
    action_item(id++, "Save picture", "Save picture", live, actions);
    action_item(id++, "Save CSV", "Save measurements as CSV", live, actions);

    if (!files.preferences.recent.files.empty()) menu_heading("Recent");
    for (const std::filesystem::path& file : files.preferences.recent.files) {
        if (fitted_item(id++, file.filename().string(), file.parent_path().filename().string()))
            requests.open = file;
        tooltip(one_line(file.string()));
    }
    if (!files.autosave.entries().empty()) menu_heading("Left unsaved");
    for (const AutosaveEntry& work : files.autosave.entries()) {
        if (fitted_item(id++, work.name, age_of(work))) files.autosave.recover(work);
        tooltip(work.cause == AutosaveEntry::Cause::replacement
                    ? "Bring back what was open before another scene took its place."
                : work.cause == AutosaveEntry::Cause::reset
                    ? "Bring back what was there before a reset."
                    : "Bring back what was open when a window closed.");
    }
    menu_heading("");
    action_item(id, "Quit", "Quit", live, actions);
}

} // namespace

void FileMenu::draw(live::LiveSession& live, Requests& requests, PanelState& panels,
                    ActionRunner actions, FileController& files) {
    if (panels.menu_shown && !open_) files.autosave.refresh();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(points(panel_width - 16), display.x);
    ImGui::SetNextWindowPos({display.x - points(8), points(43)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {width, std::max(display.y - points(51), 1.0F)});
    draw_menu("File", panels.menu_shown, open_,
              [&] { menu_contents(live, requests, actions, files); });
}

Rect recovery_card(Autosave& autosave, const Rect& room) {
    const std::optional<AutosaveEntry> work = autosave.offer(); // A button ends the original.
    if (!work) return {};
    return draw_card("Recovery", room, 0, points(400), [&] {
        write("Whorl stopped before your work was saved", colors::text, Font::strong);
        write_wrapped(
            fmt::format("A copy of {} was kept {}.", in_quotes(work->name), age_of(*work)),
            colors::muted);
        ImGui::Spacing();
        const float width = item_width(2);
        if (button("Bring it back", width, true)) autosave.recover(*work);
        tooltip("Go on from the copy, with its timeline.",
                fmt::format("Key: {}", action_named("Recover").shortcut.name));
        ImGui::SameLine();
        if (button("Not now", width)) autosave.decline();
        tooltip("It stays in the File menu.");
    });
}

} // namespace whorl::ui
