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
#include <mutex>
#include <sstream>
#include <system_error>

#ifdef __APPLE__
extern "C" char** environ; // Its headers do not declare this.
#endif

namespace whorl::os {

class Descriptor {
public:
    Descriptor() : number_(-1) {}
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};
namespace {

/// Appends what a pipe holds to `text`, and closes the pipe at its end.
void read_available(Descriptor& pipe, std::string& text) {
    std::array<char, 4096> buffer{};
    // Read at most one pipe's capacity, so that a child that never stops cannot block us.
    for (int pass = 0; pass < 16 && pipe.number() >= 0; ++pass) {
        const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
        if (count < 0) break;
        if (count == 0) pipe = {};
        text.append(buffer.data(), static_cast<std::size_t>(count));
    }
}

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

File open_and_delete(const std::filesystem::path& path) {
    File file = open_to_read(path);
    if (!file)
        throw std::system_error(errno, std::generic_category(), "cannot open " + path.string());
    remove(path);
    return file;
}

struct ChildProcess::Handles {
    /// Waits until the child has output, or can take input if `writing`, or the time is up.
    void await(bool writing, int milliseconds) const {
        std::array<pollfd, 3> watched{{{output.number(), POLLIN, 0},
                                       {errors.number(), POLLIN, 0},
                                       {writing ? input.number() : -1, POLLOUT, 0}}};
        ::poll(watched.data(), watched.size(), milliseconds);
    }

    pid_t id = 0;
    Descriptor input;
    Descriptor output;
    Descriptor errors;
};

std::string ChildProcess::path_in_child(std::FILE* /*inherited*/) {
    return "/dev/fd/3";
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           std::FILE* inherited)
    : handles_(std::make_unique<Handles>()) {
    const auto require = [&](int error) {
        if (error != 0)
            throw std::system_error(error, std::generic_category(),
                                    "cannot start " + program.string());
    };
    // macOS cannot create a pipe that is already closed on exec. The lock keeps a child of another
    // thread from inheriting one in the meantime.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
    std::array<int, 2> ends{};
    const auto keep_first_end = [&](int result, Descriptor& ours) {
        require(result == 0 ? 0 : errno);
        for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        ours = Descriptor(ends[0]);
        return Descriptor(ends[1]);
    };
    // Unlike a pipe, a socket can be written to with no SIGPIPE once its reader has gone.
    const Descriptor in =
        keep_first_end(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), handles_->input);
    const Descriptor out = keep_first_end(pipe(ends.data()), handles_->output);
    const Descriptor err = keep_first_end(pipe(ends.data()), handles_->errors);
    arguments.insert(arguments.begin(), program.string());
    require(spawn(handles_->id, std::move(arguments),
                  {in.number(), out.number(), err.number(), inherited ? fileno(inherited) : -1}));
}

ChildProcess::~ChildProcess() {
    terminate();
    handles_->input = {};
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!poll() && std::chrono::steady_clock::now() < deadline) handles_->await(false, 5);
    kill();
    wait();
}

bool ChildProcess::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent =
            send(handles_->input.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        } else {
            if ((errno != EAGAIN && errno != EINTR) || poll()) return false;
            handles_->await(true, 100);
        }
    }
    return true;
}

std::optional<int> ChildProcess::poll() {
    if (!status_) {
        int status = 0;
        const pid_t ended = waitpid(handles_->id, &status, WNOHANG);
        if (ended != 0)
            status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    read_available(handles_->output, output_);
    read_available(handles_->errors, errors_);
    if (errors_.size() > max_error_bytes) errors_.erase(0, errors_.size() - max_error_bytes);
    return status_;
}

int ChildProcess::wait() {
    handles_->input = {};
    while (!poll()) handles_->await(false, 5);
    return *status_;
}

void ChildProcess::terminate() {
    if (!status_) ::kill(handles_->id, SIGTERM);
}

void ChildProcess::kill() {
    if (!status_) ::kill(-handles_->id, SIGKILL); // The minus sign selects its process group.
}

void ChildProcess::detach() {
    status_ = 0;
}

} // namespace whorl::os
