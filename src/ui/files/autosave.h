#pragma once

#include "io/documents/autosave_store.h"
#include "live/task_queue.h"
#include "os/folders.h"
#include "ui/state/documents.h"

#include <optional>
#include <span>

namespace whorl::ui {

using io::AutosaveEntry;
using io::AutosaveStore;

/// Keeps a copy of unsaved work in an `io::AutosaveStore`, and recovers what other runs have left.
class Autosave {
public:
    /// A copy is begun `delay` wall seconds after an edit, but at least `min_gap` after the copy
    /// before. That leaves time for the solver and the disk to store each edit within 2 s.
    static constexpr double delay = 0.25;
    static constexpr double min_gap = 1;
    /// In a browser a copy holds up the frames, so it waits for a break in the edits, but no longer
    /// than this many seconds. The page makes one more as it closes.
    static constexpr double max_postponement = 10;

    Autosave(const live::LiveSession& live, Documents& documents, Notifications& notifications,
             const std::filesystem::path& folder);
    ~Autosave() { documents_.before_replacing = nullptr; }

    /// `now` is in wall seconds. Returns whether there is something new to show.
    bool update(double now);
    /// When the window closes, call `copy_now`, wait for the solver, call `close`, and then
    /// `collect` while it is writing. Work that a crash has left is offered at the next start.
    void copy_now();
    void close(AutosaveEntry::Cause cause);
    void collect() { tasks_.collect(); }
    [[nodiscard]] bool writing() const { return tasks_.busy(); }
    /// Whether a copy could not be kept. After `copy_now`, only later failures count.
    [[nodiscard]] bool has_failed() const { return failed_; }

    /// Lists the work that can be recovered, the latest first.
    [[nodiscard]] std::span<const AutosaveEntry> entries() const { return entries_; }
    /// Returns the latest work that a crash has left, until the user has answered.
    [[nodiscard]] const std::optional<AutosaveEntry>& offer() const { return offer_; }
    void recover(const AutosaveEntry& work);
    /// Stops offering the work that crashes have left. It stays among the `entries`.
    void decline();
    /// Lists the work that other windows have left since. `offers` also looks for an `offer`.
    void refresh(bool offers = false);

private:
    [[nodiscard]] bool wants_copy() const;
    void sync_with_documents();
    void copy();
    void store_before_replacing(bool resets);
    [[nodiscard]] AutosaveEntry current_entry() const;
    void open_recovered(const AutosaveEntry& work, const Document& document,
                        const std::shared_ptr<const os::FolderLock>& lock);
    /// Makes the change on the task queue's thread.
    void change_store(std::function<void(AutosaveStore&)> change);
    /// Reports the first failure to the user, and no later one.
    void note_failure(const std::string& why);

    const live::LiveSession& live_;
    Documents& documents_;
    Notifications& notifications_;
    AutosaveStore store_; ///< Only the task queue's thread touches it.
    std::vector<AutosaveEntry> entries_;
    std::optional<AutosaveEntry> offer_;
    std::uint64_t openings_;
    std::optional<std::uint64_t> copied_;   ///< The revision that is in the store, if any is.
    std::optional<std::uint64_t> fetching_; ///< The revision that the solver has been asked for.
    std::optional<double> due_;
    double latest_due_ = 0;      ///< The time beyond which `due_` is not postponed.
    std::uint64_t revision_ = 0; ///< The revision at the last update.
    double next_allowed_ = 0;    ///< When the next copy may begin.
    const bool keeps_nothing_;   ///< An embedded page stores no work, and does not warn of that.
    bool recovering_ = false;
    bool failed_ = false;
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
