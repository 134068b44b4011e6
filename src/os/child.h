#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace whorl::os {

/// The program of this name on PATH, if there is one.
[[nodiscard]] std::optional<std::filesystem::path> find_program(std::string_view name);

/// Starts the running program again, even after its file has been replaced.
[[nodiscard]] std::filesystem::path own_program();

/// Another program, started with no shell. Ctrl+C in the terminal does not reach it. Use it from
/// one thread at a time.
class Child {
public:
    /// The child's name for the file that it is handed.
    static constexpr const char* handed_file = "/dev/fd/3";

    /// `handed` is an open file of ours, or null. Throws `std::system_error` if the
    /// program cannot be started.
    Child(const std::filesystem::path& program, std::vector<std::string> arguments,
          std::FILE* handed = nullptr);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    /// Asks a child that still runs to end, and kills it if it has not within two seconds.
    ~Child();

    /// Waits until it has taken all the bytes. False if it no longer reads.
    [[nodiscard]] bool write(std::string_view bytes);
    void close_input() { input_ = {}; }

    /// Collects what it has written, and gives its exit status once it has ended: 128 + the signal
    /// if it was killed. It never waits.
    [[nodiscard]] std::optional<int> poll();
    /// Closes its input, and waits for its exit status.
    int wait();
    /// Asks it to end.
    void terminate();
    void kill();
    /// Leaves it to run on by itself, with nobody to read its output. Only destroying may follow.
    void detach() { status_ = 0; }

    /// What has been collected of its standard output since the last call.
    [[nodiscard]] std::string take_output() { return std::exchange(output_.text, {}); }
    /// The end of what has been collected of its standard error.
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
    /// Until it has written something, or can be written to, or the time is over.
    void await(bool writing, int milliseconds);

    int id_ = 0;
    std::optional<int> status_;
    Descriptor input_;
    Stream output_;
    Stream errors_;
};

} // namespace whorl::os
