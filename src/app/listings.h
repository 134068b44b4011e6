#pragma once

#include <string>
#include <vector>

namespace whorl::app {

/// A word that the command line takes, and what it means.
struct Term {
    std::string word;
    std::string meaning;
};

[[nodiscard]] std::vector<Term> scene_terms();

/// A key of `--set` or of `--look`.
struct KeyTerm : Term {
    std::string initial;              ///< Its default, as TOML.
    std::string takes;                ///< "a number from 0 to 1 (1/s)".
    std::vector<std::string> choices; ///< All its values, if they are a few words.
};

[[nodiscard]] std::vector<KeyTerm> scene_keys();
[[nodiscard]] std::vector<KeyTerm> look_keys();

} // namespace whorl::app
