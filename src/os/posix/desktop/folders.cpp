#include "os/folders.h"

#include <dirent.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace whorl::os {

namespace fs = std::filesystem;

fs::path home_folder() {
    if (const char* const home = std::getenv("HOME"); home && home[0] == '/') return home;
    const passwd* const user = getpwuid(getuid());
    return user && user->pw_dir[0] == '/' ? user->pw_dir : "";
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
