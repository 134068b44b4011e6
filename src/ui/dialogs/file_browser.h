#pragma once

#include "live/task_queue.h"
#include "ui/state/requests.h"

#include <optional>
#include <span>

namespace whorl::ui {

/// Whether the path has one of the filters' extensions, in any letter case.
[[nodiscard]] bool has_extension(const std::filesystem::path& path,
                                 std::span<const FileFilter> kinds);

/// The built-in file dialog. It reads folders on a thread of its own.
class FileBrowser {
public:
    struct Entry {
        std::string name;
        bool is_folder = false;
        std::uintmax_t bytes = 0;
    };

    /// Starts in the folder of the request's suggestion, which must be absolute.
    explicit FileBrowser(PathRequest request);

    /// Collects the thread's results, and returns whether there were any.
    bool update() { return tasks_.collect(); }
    /// Returns false once the user has closed it.
    [[nodiscard]] bool draw();

    /// Goes to a folder, or to its nearest ancestor that exists.
    void go_to(const std::filesystem::path& folder);
    /// Accepts `name` if it is valid. It may be a full path, or a folder to go to.
    void submit();
    /// Agrees to replace the file that `submit` found.
    void confirm() { answer_ = to_replace_; }

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Lists the folders and then the files that match the filters. Hidden ones are left out.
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
    bool moved_ = false; ///< The folder has changed, so the list scrolls to its top.
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
