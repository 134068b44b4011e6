#include "os/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace whorl::os {
namespace {

/// Starts a process with `streams` as its descriptors 0 to 3. Returns 0, or an error number.
int spawn(pid_t& id, std::vector<std::string> words, const std::array<int, 4>& streams) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < std::ssize(streams); ++number)
        if (streams[number] >= 0)
            posix_spawn_file_actions_adddup2(&actions, streams[number], number);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGTERM);
    posix_spawnattr_setsigdefault(&attributes, &defaults);

    const int error =
        posix_spawn(&id, pointers.front(), &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

} // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* const listed = std::getenv("PATH");
    std::istringstream folders(listed ? listed : "/usr/local/bin:/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::filesystem::path path = std::filesystem::path(folder) / name;
        std::error_code ignored;
        if (!folder.empty() && is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0)
            return path;
    }
    return std::nullopt;
}

std::filesystem::path own_program() {
    return "/proc/self/exe";
}

ChildProcess::Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           std::FILE* inherited) {
    const auto require = [&](int error) {
        if (error != 0)
            throw std::system_error(error, std::generic_category(),
                                    "cannot start " + program.string());
    };
    std::array<int, 2> ends{};
    // Unlike a pipe, a socket can be written to with no SIGPIPE once its reader has gone.
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno);
    input_ = Descriptor(ends[0]);
    const Descriptor in(ends[1]);
    const auto open_pipe = [&](Stream& stream) {
        require(pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno);
        stream.end = Descriptor(ends[0]);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        return Descriptor(ends[1]);
    };
    const Descriptor out = open_pipe(output_);
    const Descriptor err = open_pipe(errors_);
    arguments.insert(arguments.begin(), program.string());
    require(spawn(pid_, std::move(arguments),
                  {in.number(), out.number(), err.number(), inherited ? fileno(inherited) : -1}));
}

ChildProcess::~ChildProcess() {
    terminate();
    input_ = {};
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!poll() && std::chrono::steady_clock::now() < deadline) await(false, 5);
    kill();
    wait();
}

bool ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent =
            send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        } else {
            if ((errno != EAGAIN && errno != EINTR) || poll()) return false;
            await(true, 100);
        }
    }
    return true;
}

std::optional<int> ChildProcess::poll() {
    if (!status_) {
        int status = 0;
        const pid_t ended = waitpid(pid_, &status, WNOHANG);
        if (ended != 0)
            status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    collect();
    return status_;
}

int ChildProcess::wait() {
    input_ = {};
    while (!poll()) await(false, 5);
    return *status_;
}

void ChildProcess::terminate() {
    if (!status_) ::kill(pid_, SIGTERM);
}

void ChildProcess::kill() {
    if (!status_) ::kill(-pid_, SIGKILL); // The minus sign selects its whole process group.
}

void ChildProcess::collect() {
    std::array<char, 4096> buffer{};
    for (Stream* stream : {&output_, &errors_}) {
        // Read at most one pipe's capacity, so that a child that never stops cannot block us.
        for (int pass = 0; pass < 16 && stream->end.number() >= 0; ++pass) {
            const ssize_t count = read(stream->end.number(), buffer.data(), buffer.size());
            if (count < 0) break;
            if (count == 0) stream->end = {};
            stream->text.append(buffer.data(), static_cast<std::size_t>(count));
        }
    }
    constexpr std::size_t max_error_bytes = 16384;
    if (errors_.text.size() > max_error_bytes)
        errors_.text.erase(0, errors_.text.size() - max_error_bytes);
}

void ChildProcess::await(bool writing, int milliseconds) {
    std::array<pollfd, 3> watched{{{output_.end.number(), POLLIN, 0},
                                   {errors_.end.number(), POLLIN, 0},
                                   {writing ? input_.number() : -1, POLLOUT, 0}}};
    ::poll(watched.data(), watched.size(), milliseconds);
}

} // namespace whorl::os
