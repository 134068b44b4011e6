#pragma once

#include "live/task_queue.h"
#include "ui/state/requests.h"

#include <optional>
#include <span>

namespace whorl::ui {

/// In any letter case.
[[nodiscard]] bool has_ending(const std::filesystem::path& path, std::span<const FileFilter> kinds);

/// The built-in file dialog. It asks the disk on a thread of its own.
class FileBrowser {
public:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    /// It starts in the folder of the request's suggestion, which is absolute.
    explicit FileBrowser(PathRequest request);

    /// Takes in what the disk has answered. Returns whether there was anything.
    bool update() { return tasks_.collect(); }
    /// Returns false once the user has closed it.
    [[nodiscard]] bool draw();

    /// Goes to a folder, or to the nearest above it that is there.
    void go_to(const std::filesystem::path& folder);
    /// Takes `name` as the answer if it can be one. It may be a whole path, or a folder to go to.
    void submit();
    /// Agrees to replace the file that `submit` found.
    void confirm() { answer_ = to_replace_; }

    [[nodiscard]] const PathRequest& request() const { return request_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Folders first. Hidden ones and files of other kinds are left out.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] const std::optional<std::filesystem::path>& to_replace() const {
        return to_replace_;
    }
    [[nodiscard]] const std::optional<std::filesystem::path>& answer() const { return answer_; }
    [[nodiscard]] bool busy() const { return tasks_.busy(); }

    std::string name;

private:
    [[nodiscard]] live::TaskQueue::Callback check_path(std::filesystem::path path);
    void draw_folder_bar();
    void draw_entries(float height);
    void draw_entry(const Entry& entry);
    [[nodiscard]] bool draw_name();

    const PathRequest request_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string error_;
    std::optional<std::filesystem::path> to_replace_;
    std::optional<std::filesystem::path> answer_;
    bool opened_ = false;
    bool wants_focus_ = true;
    bool moved_ = false; ///< To another folder, whose list starts at its top.
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
