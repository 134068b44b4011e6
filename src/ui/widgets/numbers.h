#pragma once

#include "scene/keys/parameter.h"

#include <string>

namespace whorl::ui {

/// Three digits, with no exponent for everyday sizes.
[[nodiscard]] std::string short_number(double value);
[[nodiscard]] std::string percent(double share);
[[nodiscard]] std::string milliseconds(double count);

[[nodiscard]] double two_digits(double value);

/// How far along its slider a value lies, from 0 to 1.
[[nodiscard]] double slider_share(const SliderRange& range, double value);

/// The value at a share of the slider, rounded to a whole number or else to two digits. A
/// slider that runs both ways from zero has even steps.
[[nodiscard]] double slider_value(const SliderRange& range, double share, bool whole);

} // namespace whorl::ui
