#include "ui/files/file_menu.h"

#include "base/strings.h"
#include "ui/actions.h"
#include "ui/card.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

std::string age_of(const LeftWork& work) {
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
    const float room = share_of_line(1) - points(26);
    const std::string right = shortened(one_line(hint), 0.45F * room);
    return list_item(id, shortened(one_line(text), room - size_of(right).x), false, right);
}

void action_item(int id, const char* name, const char* label, Workbench& bench) {
    const Action& action = action_named(name);
    const std::string_view objection = objection_to(action, bench);
    if (list_item(id, label, false, action.key_name, objection)) action.perform(bench);
    if (objection.empty()) tooltip(action.help);
}

void menu_contents(Workbench& bench, Desk& desk) {
    int id = 0;
    action_item(id++, "Open", "Open…", bench);
    action_item(id++, "Save", "Save", bench);
    action_item(id++, "Save as", "Save as…", bench);
    action_item(id++, "Save scene", "Save scene as TOML…", bench);
    menu_heading("");
    action_item(id++, "Import picture", "Import picture…", bench);
    action_item(id++, "Add text", "Add text…", bench);
    if (bench.live.scene().show.background.image && list_item(id, "Remove the background", false))
        bench.live.submit(Backdrop{});
    ++id;
    action_item(id++, "Export", "Export…", bench);
    action_item(id++, "Save picture", "Save picture", bench);
    action_item(id++, "Save CSV", "Save measurements as CSV", bench);

    if (!desk.preferences.recent.empty()) menu_heading("Recent");
    for (const std::filesystem::path& file : desk.preferences.recent) {
        if (fitted_item(id++, file.filename().string(), file.parent_path().filename().string()))
            bench.requests.open = file;
        tooltip(one_line(file.string()));
    }
    if (!desk.autosave.left().empty()) menu_heading("Left unsaved");
    for (const LeftWork& work : desk.autosave.left()) {
        if (fitted_item(id++, work.name, age_of(work))) desk.autosave.recover(work);
        tooltip(work.cause == LeftWork::Cause::replacement
                    ? "Bring back what was open before another scene took its place."
                : work.cause == LeftWork::Cause::reset
                    ? "Bring back what was there before a reset."
                    : "Bring back what was open when a window closed.");
    }
    menu_heading("");
    action_item(id, "Quit", "Quit", bench);
}

} // namespace

void FileMenu::draw(Workbench& bench, Desk& desk) {
    constexpr const char* popup = "File";
    if (bench.menu_shown && !open_) {
        ImGui::OpenPopup(popup);
        desk.autosave.refresh();
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width = std::min(points(panel_width - 16), display.x);
    ImGui::SetNextWindowPos({display.x - points(8), points(43)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0},
                                        {width, std::max(display.y - points(51), 1.0F)});
    open_ = ImGui::BeginPopup(popup, ImGuiWindowFlags_NoMove);
    if (open_) {
        menu_contents(bench, desk);
        open_ = bench.menu_shown;
        if (!open_) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    bench.menu_shown = open_;
}

Rect recovery_card(Autosave& autosave, const Rect& room) {
    const std::optional<LeftWork> work = autosave.offer(); // A button ends the original.
    if (!work) return {};
    return draw_card("Recovery", room, 0, points(400), [&] {
        write("Whorl stopped before your work was saved", colors::text, Font::strong);
        write_wrapped(
            fmt::format("A copy of {} was kept {}.", in_quotes(work->name), age_of(*work)),
            colors::muted);
        ImGui::Spacing();
        const float width = share_of_line(2);
        if (button("Bring it back", width, true)) autosave.recover(*work);
        tooltip("Go on from the copy, with its timeline.",
                fmt::format("Key: {}", action_named("Recover").key_name));
        ImGui::SameLine();
        if (button("Not now", width)) autosave.decline();
        tooltip("It stays in the File menu.");
    });
}

} // namespace whorl::ui
