#include "os/system.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace whorl::os {
namespace {

std::atomic<bool> interrupt_seen{false};

} // namespace

std::tm local_time() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_r(&now, &parts);
    return parts;
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

bool would_block(std::FILE* stream) {
    pollfd watched{fileno(stream), POLLOUT, 0};
    return poll(&watched, 1, 0) == 0;
}

void reserve_standard_streams() {
    // `open` takes the lowest free number. It is read-only, so writes to the stream still fail.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

File reopen_standard_stream(const std::filesystem::path& path) {
    struct stat named {};
    struct stat open {};
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        if (stat(path.c_str(), &named) == 0 && fstat(stream, &open) == 0 &&
            named.st_dev == open.st_dev && named.st_ino == open.st_ino)
            return File(fdopen(dup(stream), "wb"));
    return nullptr;
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void catch_signals() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupt_seen = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        // A signal that is ignored, as under nohup, stays so.
        if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

void survive_broken_pipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

} // namespace whorl::os
