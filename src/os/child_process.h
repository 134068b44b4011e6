#pragma once

#include "os/system.h"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl::os {

/// Searches PATH for an executable. On Windows, it adds ".exe" and looks beside this program first.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// Returns a path that starts this program again. On Linux it does so even after the program's file
/// has been replaced.
[[nodiscard]] std::filesystem::path own_program();

/// Opens a file for reading. It is deleted once this process and any child that inherits it have
/// closed it, even by a crash. Throws `std::system_error`.
[[nodiscard]] File open_and_delete(const std::filesystem::path& path);

/// A child process with its standard streams connected to this one. It is started without a shell,
/// in its own process group, so Ctrl+C in the terminal does not reach it. It is not thread-safe.
class ChildProcess {
public:
    /// Returns the path by which a child can open this file, if it is passed as `inherited`.
    [[nodiscard]] static std::string path_in_child(std::FILE* inherited);

    /// `inherited` is an open file to share with the child, or null. Throws `std::system_error` if
    /// the program cannot be started.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                 std::FILE* inherited = nullptr);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Terminates a child that still runs, and kills it after two seconds.
    ~ChildProcess();

    /// Writes all of `bytes` to the child's input. Returns false if it has stopped reading.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Collects the child's output without blocking. Once it has ended, returns its exit status,
    /// which is 128 + the signal if it was killed. On Windows, a crash gives a negative one.
    [[nodiscard]] std::optional<int> poll();
    /// Closes the child's input, waits for it to end, and returns its exit status.
    int wait();
    /// Asks the child to stop. If it is this program, its `interrupted` becomes true.
    void terminate();
    /// Ends the child, and the processes that it has started, at once.
    void kill();
    /// Lets the child run on with nobody reading its output. Only the destructor may follow.
    void detach();

    /// Returns the standard output that has been collected since the last call.
    [[nodiscard]] std::string take_output() { return std::exchange(output_, {}); }
    /// The last 16 kB of the standard error that has been collected.
    [[nodiscard]] const std::string& errors() const { return errors_; }

private:
    static constexpr std::size_t max_error_bytes = 16384;

    struct Handles; ///< The system's handles of the process and its streams.

    std::unique_ptr<Handles> handles_;
    std::optional<int> status_;
    std::string output_;
    std::string errors_;
};

} // namespace whorl::os
