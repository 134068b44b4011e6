#pragma once

#include <string>
#include <vector>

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

} // namespace whorl::app
