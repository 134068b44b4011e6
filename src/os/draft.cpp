#include "os/draft.h"

#include <fcntl.h>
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

constexpr std::string_view draft_prefix = ".whorl-";
constexpr std::string_view draft_suffix = ".part";
constexpr std::string_view draft_digits = "0123456789abcdef";
constexpr std::size_t draft_digit_count = 8;
constexpr mode_t draft_mode = 0666; ///< The umask is taken from it.

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

std::string random_draft_name() {
    std::random_device random;
    std::string name(draft_prefix);
    for (std::size_t i = 0, bits = random(); i < draft_digit_count; ++i, bits /= 16)
        name += draft_digits[bits % 16];
    return name.append(draft_suffix);
}

bool is_draft_name(std::string_view name) {
    const std::size_t end = draft_prefix.size() + draft_digit_count;
    return name.starts_with(draft_prefix) &&
           name.find_first_not_of(draft_digits, draft_prefix.size()) == end &&
           name.substr(end) == draft_suffix;
}

/// The only name by which a file that has none can be linked.
std::string link_in_proc(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}

/// A file whose lock cannot be had is kept, which covers a file system that has no locks.
void delete_if_abandoned(const fs::path& draft) {
    struct stat status {};
    if (lstat(draft.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
    const int descriptor = open(draft.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlink(draft.c_str());
    close(descriptor);
}

/// A process lists each folder only once, or a series of n files would take n² steps.
void delete_abandoned_drafts(const fs::path& folder) {
    static std::mutex mutex;
    static std::set<fs::path> listed;
    if (const std::scoped_lock lock(mutex); !listed.insert(folder).second) return;
    std::error_code error;
    for (fs::directory_iterator one(folder, error), end; !error && one != end; one.increment(error))
        if (is_draft_name(one->path().filename().native())) delete_if_abandoned(one->path());
}

} // namespace

Draft::Draft(fs::path folder, Naming naming) : folder_(std::move(folder)) {
    delete_abandoned_drafts(folder_);
    if (naming == Naming::late)
        descriptor_ = open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, draft_mode);
    if (descriptor_ >= 0 && access(link_in_proc(descriptor_).c_str(), F_OK) != 0)
        close(std::exchange(descriptor_, -1));
    if (descriptor_ < 0)
        create_named();
    else
        flock(descriptor_, LOCK_EX); // It has a name for a moment while it is published.
}

Draft::~Draft() {
    if (!name_.empty()) unlink(name_.c_str());
    close(descriptor_);
}

void Draft::create_named() {
    for (;;) {
        name_ = folder_ / random_draft_name();
        descriptor_ = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, draft_mode);
        if (descriptor_ < 0) throw_errno();
        flock(descriptor_, LOCK_EX);
        // Another process may have taken it for abandoned before it was locked.
        if (access(name_.c_str(), F_OK) == 0 || errno != ENOENT) return;
        close(descriptor_);
    }
}

std::FILE* Draft::open_stream() const {
    const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    std::FILE* const stream = copy < 0 ? nullptr : fdopen(copy, "wb");
    if (!stream) throw_errno();
    return stream;
}

void Draft::set_permissions(fs::perms permissions) const {
    fchmod(descriptor_, static_cast<mode_t>(permissions));
}

void Draft::publish(const fs::path& target) {
    if (name_.empty()) { // A link cannot replace a file, and only a rename can.
        const fs::path name = folder_ / random_draft_name();
        if (linkat(AT_FDCWD, link_in_proc(descriptor_).c_str(), AT_FDCWD, name.c_str(),
                   AT_SYMLINK_FOLLOW) != 0)
            throw_errno();
        name_ = name;
    }
    fs::rename(name_, target);
    name_.clear();
}

} // namespace whorl::os
