#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl::app {

/// What every command that simulates takes.
struct SourceOptions {
    std::optional<std::string> source;
    std::vector<std::string> settings;
    std::optional<int> threads;
    bool json = false;
};

/// Exactly one of `steps` and `until` is set.
struct RunOptions {
    std::optional<std::int64_t> steps;
    std::optional<double> until;
    std::optional<std::string> csv;
    std::optional<std::string> dump;
    std::optional<std::string> load;
};

struct Options {
    enum class Command { window, run, scenes, params, print, validate };

    Command command = Command::window;
    SourceOptions source;
    RunOptions run;
    std::string text;                 ///< What `print` prints: the help or the version.
    std::vector<std::string> cases{}; ///< For `validate`; with none, all.
};

/// Throws `InputError` for bad usage.
[[nodiscard]] Options parse_options(int count, const char* const* arguments);

} // namespace whorl::app
