#include "os/system.h"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace whorl::os {

std::tm local_time() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return parts;
}

File open_to_read(const std::filesystem::path& path) {
    return File(std::fopen(path.c_str(), "rb"));
}

File open_to_write(const std::filesystem::path& path) {
    return File(std::fopen(path.c_str(), "wb"));
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

bool would_block(std::FILE* stream) {
    pollfd watched{fileno(stream), POLLOUT, 0};
    return poll(&watched, 1, 0) == 0;
}

File reopen_standard_stream(const std::filesystem::path& path) {
    struct stat named{};
    struct stat open{};
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        if (stat(path.c_str(), &named) == 0 && fstat(stream, &open) == 0 &&
            named.st_dev == open.st_dev && named.st_ino == open.st_ino)
            return File(fdopen(dup(stream), "wb"));
    return nullptr;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

} // namespace whorl::os
