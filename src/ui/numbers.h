#pragma once

#include <string>

namespace whorl::ui {

/// Three digits, with no exponent for everyday sizes.
[[nodiscard]] std::string short_number(double value);
[[nodiscard]] std::string percent(double share);
[[nodiscard]] std::string milliseconds(double count);

} // namespace whorl::ui
