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
    /// Wall seconds from an edit to the first copy, and at least from one copy to the next.
    static constexpr double first_delay = 2;
    static constexpr double least_gap = 5;
    /// The share of the time that making copies may take. It widens the gap.
    static constexpr double share = 0.02;

    Autosave(Workbench& bench, std::filesystem::path folder);
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;
    ~Autosave() { bench_.before_replacing = nullptr; }

    /// `now` is wall seconds. Returns whether there is something new to show.
    bool update(double now);
    /// For when the window closes: `begin_closing`, a wait for the solver, `close`, and `collect`
    /// while it is writing.
    void begin_closing();
    void close();
    void collect() { errands_.collect(); }
    [[nodiscard]] bool writing() const { return errands_.busy(); }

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
    /// Does it on the errands' thread. The user is told of a failure, but only of the first.
    void on_shelf(std::function<void(Shelf&)> change);

    Workbench& bench_;
    Shelf shelf_; ///< Only errands touch it.
    std::vector<LeftWork> left_;
    std::optional<LeftWork> offer_;
    std::uint64_t openings_;
    std::optional<std::uint64_t> copied_; ///< The revision that is on the shelf, if any is.
    std::optional<double> due_;
    std::optional<double> began_; ///< When the copy that is under way did.
    double rested_ = 0;           ///< When the next may begin.
    bool fetching_ = false;
    bool recovering_ = false;
    bool failed_ = false;
    Errands errands_;
};

} // namespace whorl::ui
