#include "os/temporary_file.h"

#include "os/part_files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <utility>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t part_mode = 0666; ///< The umask applies to it.

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

/// Returns the only path through which an unnamed file can be linked into a folder.
std::string link_in_proc(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}

/// Returns -1 unless the system can create a file that has no name, and name it later.
int open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, part_mode);
    if (descriptor < 0 || access(link_in_proc(descriptor).c_str(), F_OK) == 0) return descriptor;
    close(descriptor);
#endif
    return -1;
}

/// Returns a stream that owns the descriptor.
File stream_of(int descriptor) {
    File stream(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"));
    if (!stream) throw_errno();
    return stream;
}

} // namespace

// It is deleted if it can be locked. On a file system without locks, it is therefore kept.
void delete_if_abandoned(const fs::path& part) {
    struct stat status{};
    if (lstat(part.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
    const int descriptor = open(part.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlink(part.c_str());
    close(descriptor);
}

void check_replaceable(const fs::path& /*file*/) {} // Only the folder's permissions count.

TemporaryFile::TemporaryFile(fs::path folder, Naming naming) : folder_(std::move(folder)) {
    delete_abandoned_parts(folder_);
    if (const int unnamed = naming == Naming::late ? open_unnamed(folder_) : -1; unnamed >= 0) {
        lock_ = stream_of(unnamed);
        flock(unnamed, LOCK_EX); // It briefly has a name during `rename_to`.
        return;
    }
    do {
        name_ = folder_ / random_part_name();
        lock_ = stream_of(open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, part_mode));
        flock(fileno(lock_.get()), LOCK_EX);
        // Another process may have deleted it as abandoned before it was locked.
    } while (access(name_.c_str(), F_OK) != 0 && errno == ENOENT);
}

TemporaryFile::~TemporaryFile() {
    if (!name_.empty()) unlink(name_.c_str());
}

File TemporaryFile::open_stream() const {
    return stream_of(fcntl(fileno(lock_.get()), F_DUPFD_CLOEXEC, 0));
}

void TemporaryFile::set_permissions(fs::perms permissions) const {
    fchmod(fileno(lock_.get()), static_cast<mode_t>(permissions));
}

void TemporaryFile::rename_to(const fs::path& target) {
    if (name_.empty()) { // Only a rename can replace a file, so link it under a name first.
        const fs::path name = folder_ / random_part_name();
        if (linkat(AT_FDCWD, link_in_proc(fileno(lock_.get())).c_str(), AT_FDCWD, name.c_str(),
                   AT_SYMLINK_FOLLOW) != 0)
            throw_errno();
        name_ = name;
    }
    fs::rename(name_, target);
    name_.clear();
}

File open_scratch_file() {
    return File(std::tmpfile());
}

} // namespace whorl::os
