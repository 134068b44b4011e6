#include "os/folders.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

namespace whorl::os {
namespace {

/// A relative one would be in the current folder, and the XDG specification has it ignored.
std::filesystem::path absolute_or_empty(const char* path) {
    return path && path[0] == '/' ? path : "";
}

std::filesystem::path own_folder(const char* name, const char* usual) {
    if (const auto given = absolute_or_empty(std::getenv(name)); !given.empty())
        return given / "whorl";
    const std::filesystem::path home = home_folder();
    return home.empty() ? home : home / usual / "whorl";
}

} // namespace

std::filesystem::path home_folder() {
    if (auto home = absolute_or_empty(std::getenv("HOME")); !home.empty()) return home;
    const passwd* const user = getpwuid(getuid());
    return absolute_or_empty(user ? user->pw_dir : nullptr);
}

std::filesystem::path config_folder() {
    return own_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path state_folder() {
    return own_folder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path temporary_folder() {
    std::error_code error;
    const std::filesystem::path chosen = std::filesystem::temp_directory_path(error);
    return error ? "/tmp" : chosen;
}

void make_private_folder(const std::filesystem::path& folder) {
    std::filesystem::path so_far;
    for (const std::filesystem::path& part : folder) mkdir((so_far /= part).c_str(), S_IRWXU);
}

FileVersion version_of(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return {};
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
            status.st_mtim.tv_nsec};
}

std::shared_ptr<const FolderLock> FolderLock::take(const std::filesystem::path& folder, bool wait) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return nullptr;
    std::shared_ptr<const FolderLock> lock(new FolderLock(folder, descriptor));
    // On a file system that has no locks, every claim holds.
    if (flock(descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return nullptr;
    return lock;
}

FolderLock::FolderLock(std::filesystem::path claimed, int descriptor)
    : folder(std::move(claimed)), descriptor_(descriptor) {}

FolderLock::~FolderLock() {
    close(descriptor_);
}

} // namespace whorl::os
