#pragma once

#include <span>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

/// The texts in which the program lists what its command line accepts.
namespace whorl::app {

/// A word that the command line accepts, such as a scene's name, with its description.
struct Term {
    std::string word;
    std::string description;
};

[[nodiscard]] std::vector<Term> scene_terms();

/// A key of `--set` or of `--look`.
struct KeyTerm : Term {
    std::string default_value;        ///< As TOML.
    std::string accepts;              ///< For example "a number from 0 to 1 (1/s)".
    std::vector<std::string> choices; ///< Its possible values, if it is a flag or a choice.
};

[[nodiscard]] std::vector<KeyTerm> scene_keys();
[[nodiscard]] std::vector<KeyTerm> look_keys();

/// Lists an option's names, such as "-o" and "--output". A positional argument has none.
[[nodiscard]] std::vector<std::string> option_names(const CLI::Option& option);
/// Returns the placeholder for an option's value, such as "FILE" or "up|down", or "" for a flag.
[[nodiscard]] std::string value_name(const CLI::Option& option);

/// These return the output of `whorl scenes` and of `whorl params`.
[[nodiscard]] std::string scene_listing();
[[nodiscard]] std::string key_listing();

/// Returns the man page whorl(1) as roff.
[[nodiscard]] std::string man_page(const CLI::App& program);

/// Returns the completions for the last of `words`, the arguments typed so far. The first line says
/// which paths the shell should add: "none", "files", "folders", or "sources" for scenes and
/// documents. Each further line is a word, a tab and a description.
[[nodiscard]] std::string completions(const CLI::App& program, std::span<const std::string> words);

} // namespace whorl::app
