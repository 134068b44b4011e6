#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl::os {

/// Searches PATH for an executable.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// Returns a path that starts this program again, even after its file has been replaced.
[[nodiscard]] std::filesystem::path own_program();

/// A child process with its standard streams connected to this one. It is started without a shell,
/// in its own process group, so Ctrl+C in the terminal does not reach it. It is not thread-safe.
class ChildProcess {
public:
    /// The path by which the child can open the `inherited` file.
    static constexpr const char* inherited_file = "/dev/fd/3";

    /// `inherited` is an open file to share with the child, or null. Throws `std::system_error` if
    /// the program cannot be started.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                 std::FILE* inherited = nullptr);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Sends SIGTERM to a child that still runs, and kills it after two seconds.
    ~ChildProcess();

    /// Writes all of `bytes` to the child's input. Returns false if it has stopped reading.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Collects the child's output without blocking. Once it has ended, returns its exit status,
    /// which is 128 + the signal if it was killed.
    [[nodiscard]] std::optional<int> poll();
    /// Closes the child's input, waits for it to end, and returns its exit status.
    int wait();
    void terminate();
    void kill();
    /// Lets the child run on with nobody reading its output. Only the destructor may follow.
    void detach() { status_ = 0; }

    /// Returns the standard output that has been collected since the last call.
    [[nodiscard]] std::string take_output() { return std::exchange(output_.text, {}); }
    /// The last 16 kB of the standard error that has been collected.
    [[nodiscard]] const std::string& errors() const { return errors_.text; }

private:
    class Descriptor {
    public:
        Descriptor() : number_(-1) {}
        explicit Descriptor(int number) : number_(number) {}
        Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
        Descriptor& operator=(Descriptor&& other) noexcept {
            std::swap(number_, other.number_);
            return *this;
        }
        ~Descriptor();

        [[nodiscard]] int number() const { return number_; }

    private:
        int number_;
    };
    struct Stream {
        Descriptor end;
        std::string text;
    };

    void collect();
    /// Waits until the child has output, or can take input if `writing`, or the time is up.
    void await(bool writing, int milliseconds);

    int pid_ = 0;
    std::optional<int> status_;
    Descriptor input_;
    Stream output_;
    Stream errors_;
};

} // namespace whorl::os
