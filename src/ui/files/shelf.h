#pragma once

#include "os/folders.h"
#include "session/recording.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace whorl::ui {

/// Work that a window had not saved.
struct LeftWork {
    enum class Cause { crash, closing, replacement, reset };

    std::string name;
    std::filesystem::path document{}; ///< Where it had been saved before, if anywhere.
    Cause cause = Cause::crash;
    std::filesystem::path folder{};
    std::filesystem::file_time_type when{};
    std::size_t number = 0; ///< As `Workbench::work`, for the window that keeps it.

    [[nodiscard]] std::filesystem::path file() const { return folder / "work.whorl"; }
};

/// Where unsaved work is kept, each piece in a folder of its own. A window locks the one that it
/// writes to, which counts as left by a crash until it says otherwise. Each call asks the disk, and
/// a failure to write is a `RunError`.
class Shelf {
public:
    /// Of each cause. Older ones are deleted.
    static constexpr std::size_t most_kept = 4;

    explicit Shelf(std::filesystem::path root) : root_(std::move(root)) {}

    /// Replaces this window's piece, and what it left of the same work when other work took its
    /// place. `work` gives the name, the document and the number.
    void keep(const Document& document, LeftWork work);
    /// Each of these two ends this window's piece, if it has one.
    void discard();
    void leave(LeftWork::Cause cause);
    /// Makes `work` this window's piece.
    void adopt(LeftWork work, std::shared_ptr<const os::FolderLock> lock);
    /// It is no longer offered as left by a crash.
    static void decline(LeftWork work);

    /// What no window holds, the latest first.
    [[nodiscard]] std::vector<LeftWork> list() const;

private:
    std::filesystem::path root_;
    std::shared_ptr<const os::FolderLock> lock_;
    LeftWork own_;
    std::map<std::size_t, LeftWork> replaced_; ///< By number.
};

} // namespace whorl::ui
