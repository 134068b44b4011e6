#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace whorl {

/// The value of a scene key, as a file gives it. A colour is text such as "#ff6a00", a choice is
/// its word, and a position is a list of two or three numbers. A formula is text. A list that has
/// words or formulas is all text, with its numbers written out. The key determines the unit.
using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<double>,
                           std::vector<std::vector<double>>, std::vector<std::string>>;

} // namespace whorl
