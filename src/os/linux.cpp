#include "os/system.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

std::atomic<bool> interrupt_seen{false};

/// The rest of the first line that starts with `label`.
std::optional<std::string> text_after(const fs::path& path, std::string_view label) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(label)) return line.substr(label.size());
    return std::nullopt;
}

std::optional<std::size_t> number_after(const fs::path& path, std::string_view label = "") {
    const std::string text = text_after(path, label).value_or("");
    char* end = nullptr;
    const std::size_t number = std::strtoull(text.c_str(), &end, 10);
    return end == text.c_str() ? std::nullopt : std::optional(number);
}

std::size_t room(std::size_t limit, std::size_t used) {
    return limit - std::min(limit, used);
}

/// The folders of this process's control group and of each group above it.
std::vector<fs::path> control_groups() {
    std::vector<fs::path> folders{"/sys/fs/cgroup"};
    const fs::path own = text_after("/proc/self/cgroup", "0::").value_or("/");
    for (const fs::path& part : own.relative_path()) folders.push_back(folders.back() / part);
    return folders;
}

std::size_t room_in_address_space() {
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
    return room(limit.rlim_cur, number_after("/proc/self/status", "VmSize:").value_or(0) * 1024);
}

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value ? value : "";
}

} // namespace

std::size_t free_memory() {
    const auto kibibytes = number_after("/proc/meminfo", "MemAvailable:");
    std::size_t least =
        std::min(kibibytes ? *kibibytes * 1024 : unlimited, room_in_address_space());
    for (const fs::path& group : control_groups()) {
        // Cached files do not count as used: the kernel drops them when it must.
        const std::size_t used = number_after(group / "memory.stat", "anon ").value_or(0);
        least = std::min(least, room(number_after(group / "memory.max").value_or(unlimited), used));
    }
    return least;
}

int usable_cores() {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    for (const fs::path& group : control_groups()) {
        double quota = 0;
        double period = 0;
        if (std::ifstream(group / "cpu.max") >> quota >> period)
            cores = std::min(cores, quota / period);
    }
    return std::max(1, static_cast<int>(cores));
}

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
