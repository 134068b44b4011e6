#include "os/temporary_file.h"

#include "os/folders.h"
#include "os/part_files.h"
#include "os/windows/win32.h"

#include <cerrno>
#include <utility>

namespace whorl::os {

namespace fs = std::filesystem;

namespace {

/// A virus scanner or the search index opens each new file for a moment, and while it does the file
/// cannot be replaced. So this repeats `attempt` for up to a second. Returns its last error.
template <class Attempt>
std::error_code retry_while_in_use(const Attempt& attempt) {
    for (int tries_left = 50; !attempt(); Sleep(20)) {
        const DWORD error = GetLastError();
        if ((error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) || --tries_left == 0)
            return win32::last_error();
    }
    return {};
}

} // namespace

// It opens only if no other process has it open.
void delete_if_abandoned(const fs::path& part) {
    const win32::Handle last = win32::open(
        part, DELETE, 0, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT);
}

void check_replaceable(const fs::path& file) {
    const DWORD attributes = GetFileAttributesW(file.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) return;
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    const std::error_code error =
        retry_while_in_use([&] { return win32::open(file, DELETE, win32::share_all) != nullptr; });
    if (error && error != std::errc::no_such_file_or_directory) throw std::system_error(error);
}

// The file is not marked for deletion on close, because ffmpeg could then not open it.
TemporaryFile::TemporaryFile(fs::path folder, Naming /*naming*/) : folder_(std::move(folder)) {
    delete_abandoned_parts(folder_);
    name_ = folder_ / random_part_name();
    win32::Handle handle = win32::open(name_, GENERIC_WRITE, win32::share_all, CREATE_NEW);
    if (!handle) throw std::system_error(win32::last_error());
    lock_.reset(win32::stream_of(std::move(handle), true));
    if (lock_) return;
    const int error = errno;
    DeleteFileW(name_.c_str());
    throw std::system_error(error, std::generic_category());
}

TemporaryFile::~TemporaryFile() {
    if (!name_.empty()) DeleteFileW(name_.c_str());
}

File TemporaryFile::open_stream() const {
    File stream(win32::stream_of(win32::duplicate(win32::handle_of(lock_.get())), true));
    if (!stream) throw std::system_error(errno, std::generic_category());
    return stream;
}

void TemporaryFile::set_permissions(fs::perms /*permissions*/) const {} // It inherits the folder's.

void TemporaryFile::rename_to(const fs::path& target) {
    check_replaceable(target);
    const std::error_code error = retry_while_in_use([&] {
        return MoveFileExW(name_.c_str(), target.c_str(),
                           MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    });
    if (error) throw std::system_error(error);
    name_.clear();
}

// `std::tmpfile` would put it at the top of the drive, where only an administrator may write.
File open_scratch_file() {
    const fs::path name = temporary_folder() / random_part_name();
    return File(_wfopen(name.c_str(), L"w+bTDN")); // Cached, deleted on close, and not inherited.
}

} // namespace whorl::os
