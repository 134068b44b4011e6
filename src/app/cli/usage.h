#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace whorl::app {

/// An option or a positional argument.
struct Argument {
    std::vector<std::string> names; ///< Such as "-o" and "--output". Empty if it is positional.
    std::string value;              ///< Such as "FILE" or "up|down". Empty for a flag.
    std::string help;
};

/// A description of a command, taken from the parser, for the man page and shell completion.
struct Usage {
    std::string name;
    std::string help;
    std::vector<std::string> examples{};
    std::vector<Argument> arguments{};
    std::vector<Usage> commands{};
};

[[nodiscard]] Usage usage_of(const CLI::App& command);

/// Returns the man page whorl(1) as roff.
[[nodiscard]] std::string man_page(const Usage& program);

/// Returns the completions for the last of `words`, the arguments typed so far. The first line says
/// which paths the shell should add: "none", "files", "folders", or "sources" for scenes and
/// documents. Each further line is a word, a tab and a description.
[[nodiscard]] std::string completions(const Usage& program, std::span<const std::string> words);

} // namespace whorl::app
