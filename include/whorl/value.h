#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace whorl {

/// A value as a scene file spells it. A colour is text such as "#ff6a00", a choice is its word,
/// and a position is a list of two or three numbers. Its unit is that of the key it is given to.
using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<double>,
                           std::vector<std::vector<double>>>;

} // namespace whorl
