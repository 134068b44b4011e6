#include "ui/dialogs/file_browser.h"

#include "base/strings.h"
#include "os/folders.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace whorl::ui {
namespace {

std::vector<FileBrowser::Entry> entries_in(const std::filesystem::path& folder,
                                           std::span<const FileFilter> kinds,
                                           std::error_code& error) {
    std::vector<FileBrowser::Entry> all;
    for (std::filesystem::directory_iterator one(folder, error), end; !error && one != end;
         one.increment(error)) {
        std::error_code ignored;
        const std::string name = one->path().filename().string();
        if (name.starts_with('.')) continue;
        if (one->is_directory(ignored))
            all.push_back({name, true});
        else if (has_extension(name, kinds) && one->is_regular_file(ignored))
            all.push_back({name, false, one->file_size(ignored)});
    }
    std::ranges::sort(all, {}, [](const FileBrowser::Entry& entry) {
        return std::pair(!entry.is_folder, lower_case(entry.name));
    });
    return all;
}

std::string file_size_text(std::uintmax_t bytes) {
    const auto count = static_cast<double>(bytes);
    return count < 999e3 ? fmt::format("{:.0f} kB", std::ceil(count / 1e3))
                         : fmt::format("{:.1f} MB", count / 1e6);
}

void draw_entry_icon(ImDrawList& list, ImVec2 at, bool is_folder) {
    const auto offset = [&](float x, float y) {
        return ImVec2(at.x + points(x), at.y + points(y));
    };
    if (!is_folder) return list.AddRect(offset(3, 3), offset(14, 17), colors::muted, points(2));
    list.AddRectFilled(offset(1, 4), offset(8, 9), colors::bright, points(1.5F));
    list.AddRectFilled(offset(1, 6), offset(16, 16), colors::bright, points(1.5F));
}

} // namespace

bool has_extension(const std::filesystem::path& path, std::span<const FileFilter> kinds) {
    const std::string name = lower_case(path.filename().string());
    for (const FileFilter& kind : kinds)
        for (const std::string& ending : kind.extensions)
            if (name.ends_with(ending)) return true;
    return kinds.empty();
}

FileBrowser::FileBrowser(PathRequest request)
    : name(request.suggestion.filename().string()), request_(std::move(request)) {
    go_to(request_.suggestion.parent_path());
}

void FileBrowser::go_to(const std::filesystem::path& folder) {
    folder_ = folder;
    to_replace_.reset();
    tasks_.run([this, nearest = folder]() mutable {
        std::error_code error;
        while (!is_directory(nearest, error) && nearest.has_relative_path())
            nearest = nearest.parent_path();
        std::vector<Entry> found = entries_in(nearest, request_.kinds, error);
        return [this, nearest, found = std::move(found), error] {
            folder_ = nearest;
            entries_ = found;
            error_ = error ? "This folder cannot be read: " + error.message() : "";
            moved_ = wants_focus_ = true;
        };
    });
}

void FileBrowser::submit() {
    wants_focus_ = true;
    if (name.empty()) return;
    const bool from_home = name == "~" || name.starts_with("~/");
    const std::filesystem::path path =
        from_home ? os::home_folder().concat(name.substr(1)) : folder_ / name;
    tasks_.run([this, path] { return check_path(path.lexically_normal()); });
}

live::TaskQueue::Callback FileBrowser::check_path(std::filesystem::path path) {
    std::error_code error;
    const auto refusal = [this](const std::string& why) { return [this, why] { error_ = why; }; };
    if (is_directory(path, error))
        return [this, path] {
            name = request_.suggestion.filename().string();
            go_to(path.has_filename() ? path : path.parent_path());
        };
    if (!is_directory(path.parent_path(), error))
        return refusal("There is no folder " + in_quotes(path.parent_path().string()));
    if (!has_extension(path, request_.kinds) && (request_.saving || !exists(path, error)))
        path += request_.kinds.front().extensions.front();
    const bool file_exists = exists(path, error);
    if (!request_.saving && !file_exists)
        return refusal("There is no file " + in_quotes(path.filename().string()));
    if (is_directory(path, error))
        return refusal(in_quotes(path.filename().string()) + " is a folder");
    return [this, path, file_exists] {
        error_.clear();
        (request_.saving && file_exists ? to_replace_ : answer_) = path;
    };
}

bool FileBrowser::draw() {
    constexpr const char* window = "Files";
    if (!std::exchange(opened_, true)) ImGui::OpenPopup(window);
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(points(600), display.x), std::min(points(470), display.y)});
    if (!ImGui::BeginPopupModal(window, nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar))
        return false;
    write(request_.title, colors::text, Font::title);
    draw_folder_bar();
    draw_entries(-2 * ImGui::GetFrameHeightWithSpacing());
    const bool stays = draw_name();
    ImGui::EndPopup();
    return stays;
}

void FileBrowser::draw_folder_bar() {
    ImGui::BeginDisabled(!folder_.has_relative_path());
    if (button("Up", points(52))) go_to(folder_.parent_path());
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Home", points(62))) go_to("/" / os::home_folder());
    ImGui::SameLine(0, points(12));
    ImGui::AlignTextToFramePadding();
    write(shortened(one_line(folder_.string()), item_width(1)), colors::muted);
}

void FileBrowser::draw_entries(float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::banner);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, points(5));
#if IMGUI_VERSION_NUM < 19000
    ImGui::BeginChild("entries", {0, height}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild("entries", {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
    if (std::exchange(moved_, false)) ImGui::SetScrollY(0);
    if (entries_.empty() && !busy()) write("No folders, and no files of this kind.", colors::muted);
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(entries_.size()));
    while (visible.Step())
        for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
            ImGui::PushID(i);
            draw_entry(entries_[i]);
            ImGui::PopID();
        }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void FileBrowser::draw_entry(const Entry& entry) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = item_width(1);
    ImGui::Selectable("##entry", entry.name == name, ImGuiSelectableFlags_DontClosePopups,
                      {0, points(20)});
    // The second click on a folder must not act on the entry that is then under the pointer.
    const bool double_click = ImGui::IsMouseDoubleClicked(0);
    if (ImGui::IsItemClicked() && !busy()) {
        if (entry.is_folder && !double_click) go_to(folder_ / entry.name);
        if (!entry.is_folder && double_click && name == entry.name) submit();
        if (!entry.is_folder && !double_click)
            name = entry.name, to_replace_.reset(), wants_focus_ = true;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    draw_entry_icon(list, at, entry.is_folder);
    write_at(list, {at.x + points(24), at.y + points(2)}, 0,
             shortened(one_line(entry.name), width - points(100)), colors::text);
    if (!entry.is_folder)
        write_at(list, {at.x + width, at.y + points(2)}, 1, file_size_text(entry.bytes),
                 colors::muted);
}

bool FileBrowser::draw_name() {
    const bool asking = to_replace_.has_value();
    const bool idle = !busy() && !asking && !ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemActive();
    if (idle && std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(item_width(1));
    if (ImGui::InputTextWithHint("##name", "A file name, or a full path", &name,
                                 ImGuiInputTextFlags_EnterReturnsTrue |
                                     ImGuiInputTextFlags_AutoSelectAll))
        submit();
    if (ImGui::IsItemActive()) to_replace_.reset();

    const float width = points(92);
    const float buttons = 2 * width + ImGui::GetStyle().ItemSpacing.x;
    const std::string message =
        to_replace_ ? in_quotes(to_replace_->filename().string()) + " already exists. Replace it?"
                    : error_;
    ImGui::AlignTextToFramePadding();
    write(shortened(message, item_width(1) - buttons - points(8)), colors::warning);
    same_line_from_right(buttons);
    const bool cancelled = button("Cancel", width);
    ImGui::SameLine();
    const char* const verb = to_replace_       ? "Replace###go"
                             : request_.saving ? "Save###go"
                                               : "Open###go";
    const bool entered = to_replace_ && key_pressed(ImGuiKey_Enter);
    if (button(verb, width, true) || entered) to_replace_ ? confirm() : submit();
    return !cancelled;
}

} // namespace whorl::ui
