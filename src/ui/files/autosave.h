#pragma once

#include "ui/files/errands.h"
#include "ui/files/shelf.h"
#include "ui/workbench.h"

#include <optional>
#include <span>

namespace whorl::ui {

/// Keeps a copy of unsaved work on the shelf, and brings back what other runs have left there.
class Autosave {
public:
    /// Wall seconds from an edit until its copy is begun, and at least from the beginning of one
    /// copy to that of the next. The rest of the 2 s within which an edit is kept is for the solver
    /// and the disk.
    static constexpr double delay = 0.25;
    static constexpr double least_gap = 1;

    Autosave(Workbench& bench, std::filesystem::path folder);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave() { bench_.before_replacing = nullptr; }

    /// `now` is wall seconds. Returns whether there is something new to show.
    bool update(double now);
    /// For when the window closes: `begin_closing`, a wait for the solver, `close`, and `collect`
    /// while it is writing. Work whose `cause` is a crash is offered at the next start.
    void begin_closing();
    void close(LeftWork::Cause cause);
    void collect() { errands_.collect(); }
    [[nodiscard]] bool writing() const { return errands_.busy(); }
    /// Whether a copy could not be kept, since `begin_closing` if that has been called.
    [[nodiscard]] bool has_failed() const { return failed_; }

    /// The latest first.
    [[nodiscard]] std::span<const LeftWork> left() const { return left_; }
    /// The latest that was left by a crash, until it is answered.
    [[nodiscard]] const std::optional<LeftWork>& offer() const { return offer_; }
    void recover(const LeftWork& work);
    /// All that crashes have left stays in `left`, and is not offered again.
    void decline();
    /// Looks for what other windows have left since.
    void refresh();

private:
    void follow_work();
    void copy();
    void set_aside();
    void set_strokes_aside();
    [[nodiscard]] LeftWork label() const;
    void arrive(const LeftWork& work, const Document& document,
                const std::shared_ptr<const os::FolderLock>& lock);
    /// Does it on the errands' thread.
    void on_shelf(std::function<void(Shelf&)> change);
    /// The user is told of only the first.
    void note_failure(const std::string& why);

    Workbench& bench_;
    Shelf shelf_; ///< Only errands touch it.
    std::vector<LeftWork> left_;
    std::optional<LeftWork> offer_;
    std::uint64_t openings_;
    std::optional<std::uint64_t> copied_; ///< The revision that is on the shelf, if any is.
    std::optional<double> due_;
    double rested_ = 0;                     ///< When the next copy may begin.
    std::optional<std::uint64_t> fetching_; ///< The revision that the solver has been asked for.
    bool recovering_ = false;
    bool failed_ = false;
    Errands errands_;
};

} // namespace whorl::ui
