#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace whorl::app {

/// An option, or a word that stands by itself.
struct Argument {
    std::vector<std::string> names; ///< "-o" and "--output". None if it stands by itself.
    std::string value;              ///< "FILE" or "up|down". Empty for a flag.
    std::string help;
};

/// A command as its parser knows it. The man page and the shells' completion are made from this.
struct Usage {
    std::string name;
    std::string help;
    std::vector<std::string> examples{};
    std::vector<Argument> arguments{};
    std::vector<Usage> commands{};
};

[[nodiscard]] Usage usage_of(const CLI::App& command);

/// whorl(1), as roff.
[[nodiscard]] std::string man_page(const Usage& program);

/// What may stand for the last of `words`, which follow the program's name. The first line says
/// which paths the shell is to add: "none", "files", "folders", or "sources" for scenes and
/// documents. Each of the others is a word, a tab and its meaning.
[[nodiscard]] std::string completions(const Usage& program, std::span<const std::string> words);

} // namespace whorl::app
