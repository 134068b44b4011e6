#pragma once

#include "os/folders.h"
#include "session/recording.h"

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace whorl::io {

/// A copy of work that a window had not saved.
struct AutosaveEntry {
    enum class Cause { crash, closing, replacement, reset };

    std::string name;
    std::filesystem::path document{}; ///< Where it had been saved before, if anywhere.
    Cause cause = Cause::crash;       ///< Why the window left it behind.
    std::filesystem::path folder{};
    std::filesystem::file_time_type when{};
    std::size_t number = 0; ///< Identifies the work among all that its window has had open.

    [[nodiscard]] std::filesystem::path file() const { return folder / "work.whorl"; }
};

/// The copies of unsaved work on the disk, each in a folder of its own. A window locks the entry
/// that it writes to, which counts as left by a crash until the window says otherwise. Each call
/// goes to the disk, and a failure to write throws `RunError`.
class AutosaveStore {
public:
    /// The number of entries that are kept for each cause. Older ones are deleted.
    static constexpr std::size_t max_kept = 4;

    explicit AutosaveStore(std::filesystem::path root) : root_(std::move(root)) {}

    /// Overwrites this window's entry, and deletes any that it released when the same work was
    /// replaced by other work. `work` gives the name, the document's path and the number.
    void write(const Document& document, AutosaveEntry work);
    /// Deletes this window's entry, if it has one.
    void discard();
    /// Unlocks this window's entry, if it has one, and notes why it is left behind.
    void release(AutosaveEntry::Cause cause);
    /// Makes `work` this window's entry.
    void adopt(AutosaveEntry work, std::shared_ptr<const os::FolderLock> lock);
    /// Marks an entry as no longer left by a crash, so that it is not offered again.
    static void decline(AutosaveEntry work);
    /// Lists the entries that no window has locked, the latest first.
    [[nodiscard]] std::vector<AutosaveEntry> list() const;

private:
    std::filesystem::path root_;
    std::shared_ptr<const os::FolderLock> lock_;
    AutosaveEntry own_;                             ///< This window's entry, while `lock_` is held.
    std::map<std::size_t, AutosaveEntry> replaced_; ///< Released entries, by their number.
};

} // namespace whorl::io
