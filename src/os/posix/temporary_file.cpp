#include "os/temporary_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <utility>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t part_mode = 0666; ///< The umask applies to it.

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string random_part_name() {
    return fmt::format(".whorl-{:08x}.part", std::random_device()());
}

bool is_part_name(const std::string& name) {
    return fnmatch(".whorl-????????.part", name.c_str(), 0) == 0 &&
           name.find_first_not_of("0123456789abcdef", name.find('-') + 1) == name.rfind('.');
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

/// Deletes the file if it can be locked. On a file system without locks, it is therefore kept.
void delete_if_abandoned(const fs::path& file) {
    struct stat status {};
    if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
    const int descriptor = open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlink(file.c_str());
    close(descriptor);
}

/// Scans each folder only once per process, or else writing n files would take n² steps.
void delete_abandoned_parts(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> listed;
    if (const std::scoped_lock lock(mutex); !listed.insert(folder).second) return;
    std::error_code error;
    for (fs::directory_iterator one(folder, error), end; !error && one != end; one.increment(error))
        if (is_part_name(one->path().filename().native())) delete_if_abandoned(one->path());
}

} // namespace

TemporaryFile::TemporaryFile(fs::path folder, Naming naming) : folder_(std::move(folder)) {
    delete_abandoned_parts(folder_);
    if (naming == Naming::late) descriptor_ = open_unnamed(folder_);
    if (descriptor_ < 0)
        create_named();
    else
        flock(descriptor_, LOCK_EX); // It briefly has a name during `rename_to`.
}

TemporaryFile::~TemporaryFile() {
    if (!name_.empty()) unlink(name_.c_str());
    close(descriptor_);
}

void TemporaryFile::create_named() {
    for (;;) {
        name_ = folder_ / random_part_name();
        descriptor_ = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, part_mode);
        if (descriptor_ < 0) throw_errno();
        flock(descriptor_, LOCK_EX);
        // Retry if another process deleted it as abandoned before it was locked.
        if (access(name_.c_str(), F_OK) == 0 || errno != ENOENT) return;
        close(descriptor_);
    }
}

File TemporaryFile::open_stream() const {
    const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    File stream(copy < 0 ? nullptr : fdopen(copy, "wb"));
    if (!stream) throw_errno();
    return stream;
}

void TemporaryFile::set_permissions(fs::perms permissions) const {
    fchmod(descriptor_, static_cast<mode_t>(permissions));
}

void TemporaryFile::rename_to(const fs::path& target) {
    if (name_.empty()) { // Only a rename can replace a file, so link it under a name first.
        const fs::path name = folder_ / random_part_name();
        if (linkat(AT_FDCWD, link_in_proc(descriptor_).c_str(), AT_FDCWD, name.c_str(),
                   AT_SYMLINK_FOLLOW) != 0)
            throw_errno();
        name_ = name;
    }
    fs::rename(name_, target);
    name_.clear();
}

} // namespace whorl::os
