#include "os/folders.h"

#include <dirent.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

/// The XDG specification says to ignore a relative path.
fs::path absolute_or_empty(const char* path) {
    return path && path[0] == '/' ? path : "";
}

/// Returns `name` in the XDG base folder that `variable` gives, which defaults to ~/`usual`.
fs::path in_xdg_folder(const char* variable, const char* usual, const char* name) {
    if (const auto given = absolute_or_empty(std::getenv(variable)); !given.empty())
        return given / name;
    const fs::path home = home_folder();
    return home.empty() ? home : home / usual / name;
}

} // namespace

fs::path home_folder() {
    if (auto home = absolute_or_empty(std::getenv("HOME")); !home.empty()) return home;
    const passwd* const user = getpwuid(getuid());
    return absolute_or_empty(user ? user->pw_dir : nullptr);
}

fs::path config_folder() {
    return in_xdg_folder("XDG_CONFIG_HOME", ".config", "whorl");
}

fs::path state_folder() {
    return in_xdg_folder("XDG_STATE_HOME", ".local/state", "whorl");
}

fs::path pictures_folder() {
    constexpr std::string_view label = "XDG_PICTURES_DIR=\"";
    std::ifstream list(in_xdg_folder("XDG_CONFIG_HOME", ".config", "user-dirs.dirs"));
    std::string folder = "$HOME/Pictures";
    for (std::string line; std::getline(list, line);)
        if (line.starts_with(label)) folder = line.substr(label.size());
    folder = folder.substr(0, folder.rfind('"'));
    if (folder.starts_with("$HOME")) folder.replace(0, 5, home_folder().string());
    std::error_code ignored;
    return fs::is_directory(folder, ignored) ? fs::path(folder) : fs::current_path(ignored);
}

fs::path temporary_folder() {
    std::error_code error;
    const fs::path chosen = fs::temp_directory_path(error);
    return error ? "/tmp" : chosen;
}

void make_private_folder(const fs::path& folder) {
    fs::path prefix;
    for (const fs::path& part : folder) mkdir((prefix /= part).c_str(), S_IRWXU);
}

FileVersion version_of(const fs::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return {};
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
            status.st_mtim.tv_nsec};
}

std::shared_ptr<const FolderLock> FolderLock::take(const fs::path& folder, bool wait) {
    DIR* const opened = opendir(folder.c_str());
    if (!opened) return nullptr;
    auto lock = std::make_shared<const FolderLock>(FolderLock{folder, {opened, closedir}});
    // On a file system without locks, every attempt succeeds.
    if (flock(dirfd(opened), wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return nullptr;
    return lock;
}

} // namespace whorl::os
