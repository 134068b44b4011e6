#include "ui/files/autosave.h"

#include "io/documents/document_file.h"

#include <algorithm>

namespace whorl::ui {

Autosave::Autosave(Workbench& bench, std::filesystem::path folder)
    : bench_(bench), shelf_(std::move(folder)), openings_(bench.openings()) {
    bench.before_replacing = [this](bool resets) { resets ? set_strokes_aside() : set_aside(); };
    errands_.run([this] {
        return [this, all = shelf_.list()] {
            left_ = all;
            const auto crashed = std::ranges::find(all, LeftWork::Cause::crash, &LeftWork::cause);
            if (crashed != all.end()) offer_ = *crashed;
        };
    });
}

bool Autosave::update(double now) {
    const bool news = errands_.collect();
    follow_work();
    if (!bench_.unsaved() || (fetching_ ? fetching_ : copied_) == bench_.live.revision()) {
        due_.reset();
    } else if (!due_) {
        due_ = std::max(now + delay, rested_);
    } else if (now >= *due_ && !fetching_ && !writing()) {
        due_.reset();
        rested_ = now + least_gap;
        copy();
    }
    return news;
}

void Autosave::begin_closing() {
    follow_work();
    failed_ = false;
    if (bench_.unsaved()) copy();
}

void Autosave::close(LeftWork::Cause cause) {
    follow_work();
    if (fetching_) note_failure("the solver does not answer");
    if (offer_ && cause == LeftWork::Cause::closing) decline();
    on_shelf([cause](Shelf& shelf) { shelf.leave(cause); });
}

void Autosave::recover(const LeftWork& work) {
    if (bench_.live.opening() || std::exchange(recovering_, true)) return;
    errands_.run([this, work = work]() mutable -> Errands::Then {
        try {
            const auto lock = os::FolderLock::take(work.folder);
            if (!lock) throw InputError("another window has already taken it");
            // Ctrl+S must not write over what has been saved there since.
            std::error_code ignored;
            if (last_write_time(work.document, ignored) > work.when) work.document.clear();
            return [this, work, lock, document = io::read_document(work.file())] {
                recovering_ = false;
                arrive(work, document, lock);
            };
        } catch (const std::exception& error) {
            return [this, why = std::string(error.what())] {
                recovering_ = false;
                bench_.complain("The work cannot be brought back: " + why);
                decline();
            };
        }
    });
}

void Autosave::decline() {
    offer_.reset();
    on_shelf([](Shelf& shelf) {
        for (const LeftWork& work : shelf.list())
            if (work.cause == LeftWork::Cause::crash) Shelf::decline(work);
    });
    refresh();
}

void Autosave::refresh() {
    errands_.run([this] { return [this, all = shelf_.list()] { left_ = all; }; });
}

void Autosave::follow_work() {
    const bool replaced = std::exchange(openings_, bench_.openings()) != bench_.openings();
    if (!copied_ || (!replaced && bench_.unsaved())) return;
    copied_.reset();
    due_.reset();
    if (!replaced) return on_shelf([](Shelf& shelf) { shelf.discard(); });
    on_shelf([](Shelf& shelf) { shelf.leave(LeftWork::Cause::replacement); });
    refresh();
}

void Autosave::copy() {
    fetching_ = bench_.live.revision();
    bench_.with_document([this, openings = openings_,
                          revision = bench_.live.revision()](const Document* document) {
        if (fetching_ == revision) fetching_.reset();
        if (openings != bench_.openings()) return;
        copied_ = revision; // Even with no room for it: only another edit is worth another try.
        if (!document) return note_failure("there is no memory for a copy of the flow");
        on_shelf([whole = *document, work = label()](Shelf& shelf) { shelf.keep(whole, work); });
    });
}

/// Work that is about to be replaced goes on the shelf with its very last edit.
void Autosave::set_aside() {
    follow_work();
    if (!bench_.unsaved() || bench_.live.opening()) return;
    copied_.reset();
    bench_.with_document([this, work = label()](const Document* document) {
        copied_.reset();
        if (document)
            on_shelf([whole = *document, work](Shelf& shelf) { shelf.keep(whole, work); });
        on_shelf([](Shelf& shelf) { shelf.leave(LeftWork::Cause::replacement); });
        refresh();
    });
}

/// A reset keeps the settings and the objects, and loses only what was stirred or poured.
void Autosave::set_strokes_aside() {
    follow_work();
    if (!bench_.unsaved() || bench_.live.opening()) return;
    bench_.with_document([this, work = label()](const Document* document) {
        const auto is_lost = [](const Log& so_far) {
            const Edit& edit = so_far.back().edit;
            return std::holds_alternative<Stir>(edit) || std::holds_alternative<Pour>(edit);
        };
        if (!document || std::ranges::none_of(document->recording.log.history(), is_lost)) return;
        copied_.reset();
        on_shelf([whole = *document, work](Shelf& shelf) {
            shelf.keep(whole, work);
            shelf.leave(LeftWork::Cause::reset);
        });
        refresh();
    });
}

LeftWork Autosave::label() const {
    const std::string file = bench_.work_file().filename().string();
    return {.name = file.empty() ? bench_.scenes[bench_.chosen_scene].name : file,
            .document = bench_.document(),
            .number = bench_.work()};
}

void Autosave::arrive(const LeftWork& work, const Document& document,
                      const std::shared_ptr<const os::FolderLock>& lock) {
    bench_.open(
        document_choice(document.scene(), work.name, work.document), document, [this, work, lock] {
            follow_work();
            bench_.saved_revision.reset();
            copied_ = bench_.live.revision();
            if (offer_ && offer_->folder == work.folder) offer_.reset();
            LeftWork own = work;
            own.number = bench_.work();
            on_shelf([own, lock](Shelf& shelf) { shelf.adopt(own, lock); });
            refresh();
            bench_.tell("Brought back " + work.name + ". Ctrl+S saves it, and Space plays on.");
        });
}

void Autosave::on_shelf(std::function<void(Shelf&)> change) {
    errands_.run([this, change = std::move(change)]() -> Errands::Then {
        try {
            change(shelf_);
            return {};
        } catch (const std::exception& error) {
            return [this, why = std::string(error.what())] { note_failure(why); };
        }
    });
}

void Autosave::note_failure(const std::string& why) {
    if (!std::exchange(failed_, true))
        bench_.complain("No copy of your unsaved work can be kept: " + why);
}

} // namespace whorl::ui
