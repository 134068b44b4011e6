#include "os/system.h"

#include "os/labelled_text.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> interrupt_seen{false};

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value ? value : "";
}

} // namespace

fs::path pictures_folder() {
    const std::string home = variable("HOME");
    const std::string config = variable("XDG_CONFIG_HOME");
    const fs::path list = fs::path(config.empty() ? home + "/.config" : config) / "user-dirs.dirs";
    std::string folder = text_after(list, "XDG_PICTURES_DIR=\"").value_or("$HOME/Pictures\"");
    folder.resize(std::min(folder.size(), folder.rfind('"')));
    if (folder.starts_with("$HOME")) folder.replace(0, 5, home);
    std::error_code ignored;
    return fs::is_directory(folder, ignored) ? fs::path(folder) : fs::current_path(ignored);
}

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
    // A new descriptor takes the lowest free number. Writes to one that only reads still fail.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

std::FILE* reopen_standard_stream(const fs::path& path) {
    struct stat named {};
    struct stat open {};
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        if (stat(path.c_str(), &named) == 0 && fstat(stream, &open) == 0 &&
            named.st_dev == open.st_dev && named.st_ino == open.st_ino)
            return fdopen(dup(stream), "wb");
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
        if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr); // as under nohup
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
