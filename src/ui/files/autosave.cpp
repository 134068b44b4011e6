#include "ui/files/autosave.h"

#include "io/documents/document_file.h"
#include "os/browser.h"

#include <algorithm>

namespace whorl::ui {

Autosave::Autosave(const live::LiveSession& live, Documents& documents,
                   Notifications& notifications, const std::filesystem::path& folder)
    : live_(live), documents_(documents), notifications_(notifications), store_(folder),
      openings_(documents_.openings()), keeps_nothing_(os::in_browser && folder.empty()) {
    documents_.before_replacing = [this](bool resets) { store_before_replacing(resets); };
    refresh(true);
}

bool Autosave::update(double now) {
    const bool changed = tasks_.collect();
    sync_with_documents();
    const bool edited = std::exchange(revision_, live_.revision()) != live_.revision();
    const bool postpones = edited && os::in_browser;
    if (!wants_copy() || (fetching_ ? fetching_ : copied_) == live_.revision()) {
        due_.reset();
    } else if (!due_) {
        due_ = std::max(now + delay, next_allowed_);
        latest_due_ = now + max_postponement;
    } else if (postpones && now < latest_due_) {
        due_ = std::max(now + 2 * delay, next_allowed_);
    } else if (now >= *due_ && !fetching_ && !writing()) {
        due_.reset();
        next_allowed_ = now + min_gap;
        copy();
    }
    return changed;
}

void Autosave::copy_now() {
    sync_with_documents();
    failed_ = false;
    if (wants_copy()) copy();
}

void Autosave::close(AutosaveEntry::Cause cause) {
    sync_with_documents();
    if (fetching_) note_failure("the solver does not answer");
    if (offer_ && cause == AutosaveEntry::Cause::closing) decline();
    change_store([cause](AutosaveStore& store) { store.release(cause); });
}

void Autosave::recover(const AutosaveEntry& work) {
    if (live_.opening() || std::exchange(recovering_, true)) return;
    const auto read = [this, work = work]() mutable {
        const auto lock = os::FolderLock::take(work.folder);
        if (!lock) throw InputError("another window has already taken it");
        // Ctrl+S must not write over what has been saved there since.
        std::error_code ignored;
        if (last_write_time(work.document, ignored) > work.when) work.document.clear();
        return [this, work, lock, document = io::read_document(work.file())] {
            recovering_ = false;
            open_recovered(work, document, lock);
        };
    };
    tasks_.run(read, [this, work](std::string why) {
        recovering_ = false;
        // The path of a file in a page's memory would tell the user nothing.
        if (const std::string file = work.file().string(); os::in_browser && why.starts_with(file))
            why.replace(0, file.size(), work.name);
        notifications_.report("The work cannot be recovered: " + why);
        decline();
    });
}

void Autosave::decline() {
    offer_.reset();
    change_store([](AutosaveStore& store) {
        for (const AutosaveEntry& work : store.list())
            if (work.cause == AutosaveEntry::Cause::crash) AutosaveStore::decline(work);
    });
    refresh();
}

void Autosave::refresh(bool offers) {
    tasks_.run([this, offers] {
        return [this, offers, all = store_.list()] {
            entries_ = all;
            const auto crashed =
                std::ranges::find(all, AutosaveEntry::Cause::crash, &AutosaveEntry::cause);
            if (offers && crashed != all.end()) offer_ = *crashed;
        };
    });
}

// A page cannot open a file again, nor know that a download was kept, so it copies saved work too.
bool Autosave::wants_copy() const {
    if (keeps_nothing_) return false;
    return documents_.unsaved() || (os::in_browser && !documents_.work_file().empty());
}

void Autosave::sync_with_documents() {
    const bool replaced = std::exchange(openings_, documents_.openings()) != documents_.openings();
    if (!copied_ || (!replaced && wants_copy())) return;
    copied_.reset();
    due_.reset();
    if (!replaced) return change_store([](AutosaveStore& store) { store.discard(); });
    change_store([](AutosaveStore& store) { store.release(AutosaveEntry::Cause::replacement); });
    refresh();
}

void Autosave::copy() {
    fetching_ = live_.revision();
    documents_.with_document(
        [this, openings = openings_, revision = live_.revision()](const Document* document) {
            if (fetching_ == revision) fetching_.reset();
            if (openings != documents_.openings()) return;
            copied_ = revision; // Even a failed copy is not tried again until the next edit.
            if (!document) return note_failure("there is no memory for a copy of the flow");
            change_store([copy = *document, work = current_entry()](AutosaveStore& store) {
                store.write(copy, work);
            });
        });
}

/// Stores work that is about to be replaced or reset, with its very last edit. A reset keeps the
/// settings and the objects, so it needs a copy only if there was a stroke or imported ink.
void Autosave::store_before_replacing(bool resets) {
    sync_with_documents();
    if (!documents_.unsaved() || keeps_nothing_ || live_.opening()) return;
    if (!resets) copied_.reset();
    documents_.with_document([this, resets, work = current_entry()](const Document* document) {
        const auto is_lost = [](const EditLog& so_far) {
            const Edit& edit = so_far.back().edit;
            return std::holds_alternative<Stir>(edit) || std::holds_alternative<Pour>(edit);
        };
        if (resets &&
            (!document || std::ranges::none_of(document->recording.log.prefixes(), is_lost)))
            return;
        copied_.reset();
        if (document)
            change_store(
                [copy = *document, work](AutosaveStore& store) { store.write(copy, work); });
        const auto cause = resets ? AutosaveEntry::Cause::reset : AutosaveEntry::Cause::replacement;
        change_store([cause](AutosaveStore& store) { store.release(cause); });
        refresh();
    });
}

AutosaveEntry Autosave::current_entry() const {
    const std::string file = documents_.work_file().filename().string();
    return {.name = file.empty() ? documents_.chosen().name : file,
            .document = documents_.document(),
            .number = documents_.work()};
}

void Autosave::open_recovered(const AutosaveEntry& work, const Document& document,
                              const std::shared_ptr<const os::FolderLock>& lock) {
    documents_.open(
        document_entry(document.scene(), work.name, work.document), document, [this, work, lock] {
            sync_with_documents();
            documents_.saved_revision.reset();
            copied_ = live_.revision();
            if (offer_ && offer_->folder == work.folder) offer_.reset();
            AutosaveEntry own = work;
            own.number = documents_.work();
            change_store([own, lock](AutosaveStore& store) { store.adopt(own, lock); });
            refresh();
            notifications_.show("Recovered " + work.name + ". Ctrl+S saves it, and Space resumes.");
        });
}

void Autosave::change_store(std::function<void(AutosaveStore&)> change) {
    tasks_.run([this, change = std::move(change)] { return change(store_), nullptr; },
               [this](const std::string& why) { note_failure(why); });
}

void Autosave::note_failure(const std::string& why) {
    if (!std::exchange(failed_, true))
        notifications_.report("No copy of your unsaved work can be kept: " + why);
}

} // namespace whorl::ui
