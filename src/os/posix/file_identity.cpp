#include "os/file_identity.h"

#include <sys/stat.h>

#include <deque>

namespace whorl::os {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    std::error_code ignored;
    return path.is_absolute() ? path : fs::current_path(ignored) / path;
}

bool is_absolute_path(const fs::path& path) {
    return path.is_absolute();
}

bool is_device(const fs::path& path) {
    std::error_code ignored;
    return fs::is_character_file(path, ignored);
}

// `weakly_canonical` would stop at a dangling link, and at the first missing folder.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path whole = absolute_path(path);
    std::deque<fs::path> parts(whole.begin(), whole.end());
    fs::path prefix;
    for (int links_left = 40; !parts.empty();) { // The kernel has the same limit.
        const fs::path part = parts.front();
        parts.pop_front();
        if (part.empty() || part == ".") continue;
        prefix = part == ".." ? prefix.parent_path() : prefix / part;
        const fs::path target = fs::read_symlink(prefix, error);
        if (error || links_left-- <= 0) continue;
        prefix = prefix.parent_path();
        parts.insert(parts.begin(), target.begin(), target.end());
    }
    return prefix;
}

FileIdentity identity_of(const fs::path& path) {
    struct stat status{};
    fs::path rest;
    // Only the kernel can follow a link such as /dev/stdout to a pipe.
    if (stat(path.c_str(), &status) != 0)
        for (fs::path prefix = resolved(path);
             stat(prefix.c_str(), &status) != 0 && prefix.has_relative_path();
             prefix = prefix.parent_path())
            rest = rest.empty() ? prefix.filename() : prefix.filename() / rest;
    return {status.st_dev, status.st_ino, rest};
}

} // namespace whorl::os
