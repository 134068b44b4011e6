#include "io/documents/autosave_store.h"

#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/files/output_file.h"
#include "os/browser.h"
#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <random>

namespace whorl::io {
namespace {

/// The words that a note uses for the causes, in the order of `AutosaveEntry::Cause`.
constexpr std::array<std::string_view, 4> cause_words{"open", "closed", "replaced", "reset"};

/// The note has three lines: the cause, the name, and the document's path, which may hold any byte.
void write_autosave_note(const AutosaveEntry& work) {
    OutputFile note(work.folder / "note");
    note.write(fmt::format("{}\n{}\n{}", cause_words.at(static_cast<std::size_t>(work.cause)),
                           one_line(work.name), work.document.string()));
    note.commit();
}

std::optional<AutosaveEntry> autosave_in(const std::filesystem::path& folder) {
    AutosaveEntry work{.name = "", .folder = folder};
    std::error_code error;
    work.when = std::filesystem::last_write_time(work.file(), error);
    if (error) return std::nullopt;
    std::ifstream note(folder / "note", std::ios::binary);
    std::string cause;
    std::string document;
    std::getline(std::getline(std::getline(note, cause), work.name), document, '\0');
    for (std::size_t i = 0; i < cause_words.size(); ++i)
        if (cause == cause_words[i]) work.cause = static_cast<AutosaveEntry::Cause>(i);
    if (work.name.empty()) work.name = "Untitled";
    if (os::in_browser || os::is_absolute_path(document)) work.document = document;
    return work;
}

void delete_autosave(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

} // namespace

void AutosaveStore::write(const Document& document, AutosaveEntry work) {
    if (root_.empty()) throw RunError("there is no home folder");
    if (!lock_) own_.folder = root_ / fmt::format("work-{:08x}", std::random_device{}());
    work.folder = own_.folder;
    os::make_private_folder(work.folder);
    if (!lock_) lock_ = os::FolderLock::take(work.folder, true);
    own_ = std::move(work);
    write_autosave_note(own_);
    write_document(own_.file(), document);

    const auto earlier = replaced_.extract(own_.number);
    const auto lock = earlier ? os::FolderLock::take(earlier.mapped().folder) : nullptr;
    // The earlier entry may have been recovered and changed since.
    if (const auto found = lock ? autosave_in(lock->folder) : std::nullopt;
        found && found->when == earlier.mapped().when)
        delete_autosave(lock->folder);
}

void AutosaveStore::discard() {
    if (const auto lock = std::exchange(lock_, nullptr)) delete_autosave(lock->folder);
}

void AutosaveStore::release(AutosaveEntry::Cause cause) {
    own_.cause = cause;
    const auto lock = std::exchange(lock_, nullptr);
    if (!lock) return;
    write_autosave_note(own_);
    if (cause != AutosaveEntry::Cause::replacement) return;
    if (const auto left = autosave_in(own_.folder)) replaced_[own_.number] = *left;
}

void AutosaveStore::adopt(AutosaveEntry work, std::shared_ptr<const os::FolderLock> lock) {
    lock_ = std::move(lock);
    own_ = std::move(work);
    own_.cause = AutosaveEntry::Cause::crash;
    write_autosave_note(own_);
}

void AutosaveStore::decline(AutosaveEntry work) {
    work.cause = AutosaveEntry::Cause::closing;
    if (const auto lock = os::FolderLock::take(work.folder)) write_autosave_note(work);
}

std::vector<AutosaveEntry> AutosaveStore::list() const {
    namespace fs = std::filesystem;
    // A new folder is empty for a moment before it is locked.
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::vector<AutosaveEntry> all;
    std::error_code error;
    for (fs::directory_iterator one(root_, error), end; !error && one != end;
         one.increment(error)) {
        if (!one->path().filename().string().starts_with("work-")) continue;
        const auto lock = os::FolderLock::take(one->path());
        if (!lock) continue;
        std::error_code ignored;
        if (auto work = autosave_in(lock->folder))
            all.push_back(std::move(*work));
        else if (one->last_write_time(ignored) < long_ago)
            delete_autosave(lock->folder);
    }
    std::ranges::sort(all, std::greater{}, &AutosaveEntry::when);
    std::array<std::size_t, cause_words.size()> counts{};
    std::vector<AutosaveEntry> kept;
    for (AutosaveEntry& work : all) {
        if (++counts.at(static_cast<std::size_t>(work.cause)) <= max_kept)
            kept.push_back(std::move(work));
        else if (const auto lock = os::FolderLock::take(work.folder))
            delete_autosave(lock->folder);
    }
    return kept;
}

} // namespace whorl::io
