#include "ui/files/shelf.h"

#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/files/output_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <random>

namespace whorl::ui {
namespace {

/// In the order of `LeftWork::Cause`.
constexpr std::array<std::string_view, 4> cause_words{"open", "closed", "replaced", "reset"};

/// Three lines: the cause, the name, and the document's path, which may hold any byte.
void write_note(const LeftWork& work) {
    io::OutputFile note(work.folder / "note");
    note.write(fmt::format("{}\n{}\n{}", cause_words.at(static_cast<std::size_t>(work.cause)),
                           one_line(work.name), work.document.string()));
    note.commit();
}

std::optional<LeftWork> work_in(const std::filesystem::path& folder) {
    LeftWork work{.name = "", .folder = folder};
    std::error_code error;
    work.when = std::filesystem::last_write_time(work.file(), error);
    if (error) return std::nullopt;
    std::ifstream note(folder / "note");
    std::string cause;
    std::string document;
    std::getline(std::getline(std::getline(note, cause), work.name), document, '\0');
    for (std::size_t i = 0; i < cause_words.size(); ++i)
        if (cause == cause_words[i]) work.cause = static_cast<LeftWork::Cause>(i);
    if (work.name.empty()) work.name = "Untitled";
    if (std::filesystem::path(document).is_absolute()) work.document = document;
    return work;
}

void delete_piece(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

} // namespace

void Shelf::keep(const Document& document, LeftWork work) {
    if (root_.empty()) throw RunError("there is no home folder");
    if (!lock_) own_.folder = root_ / fmt::format("work-{:08x}", std::random_device{}());
    work.folder = own_.folder;
    os::make_private_folder(work.folder);
    if (!lock_) lock_ = os::FolderLock::take(work.folder, true);
    own_ = std::move(work);
    write_note(own_);
    io::write_document(own_.file(), document);

    const auto earlier = replaced_.extract(own_.number);
    const auto lock = earlier ? os::FolderLock::take(earlier.mapped().folder) : nullptr;
    // It may have been brought back and changed since.
    if (const auto found = lock ? work_in(lock->folder) : std::nullopt;
        found && found->when == earlier.mapped().when)
        delete_piece(lock->folder);
}

void Shelf::discard() {
    if (const auto lock = std::exchange(lock_, nullptr)) delete_piece(lock->folder);
}

void Shelf::leave(LeftWork::Cause cause) {
    own_.cause = cause;
    const auto lock = std::exchange(lock_, nullptr);
    if (!lock) return;
    write_note(own_);
    if (cause != LeftWork::Cause::replacement) return;
    if (const auto left = work_in(own_.folder)) replaced_[own_.number] = *left;
}

void Shelf::adopt(LeftWork work, std::shared_ptr<const os::FolderLock> lock) {
    lock_ = std::move(lock);
    own_ = std::move(work);
    own_.cause = LeftWork::Cause::crash;
    write_note(own_);
}

void Shelf::decline(LeftWork work) {
    work.cause = LeftWork::Cause::closing;
    if (const auto lock = os::FolderLock::take(work.folder)) write_note(work);
}

std::vector<LeftWork> Shelf::list() const {
    namespace fs = std::filesystem;
    // A new folder is empty for a moment before it is locked.
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::vector<LeftWork> all;
    std::error_code error;
    for (fs::directory_iterator one(root_, error), end; !error && one != end;
         one.increment(error)) {
        if (!one->path().filename().string().starts_with("work-")) continue;
        const auto lock = os::FolderLock::take(one->path());
        if (!lock) continue;
        std::error_code ignored;
        if (auto work = work_in(lock->folder))
            all.push_back(std::move(*work));
        else if (one->last_write_time(ignored) < long_ago)
            delete_piece(lock->folder);
    }
    std::ranges::sort(all, std::greater{}, &LeftWork::when);
    std::array<std::size_t, cause_words.size()> counts{};
    std::vector<LeftWork> kept;
    for (LeftWork& work : all) {
        if (++counts.at(static_cast<std::size_t>(work.cause)) <= most_kept)
            kept.push_back(std::move(work));
        else if (const auto lock = os::FolderLock::take(work.folder))
            delete_piece(lock->folder);
    }
    return kept;
}

} // namespace whorl::ui
