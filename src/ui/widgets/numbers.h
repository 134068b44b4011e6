#pragma once

#include "scene/keys/parameter.h"

#include <string>

namespace whorl::ui {

/// Formats a number with three significant digits, and with no exponent at everyday sizes.
[[nodiscard]] std::string short_number(double value);
[[nodiscard]] std::string percent(double fraction);
[[nodiscard]] std::string milliseconds(double count);

/// Rounds to two significant digits. A negative value gives 0.
[[nodiscard]] double two_digits(double value);

/// Returns how far along its slider a value lies, from 0 to 1.
[[nodiscard]] double slider_fraction(const SliderRange& range, double value);

/// Returns the value at a fraction of the slider, rounded to an integer or else to two digits. A
/// slider that runs both ways from zero has even steps.
[[nodiscard]] double slider_value(const SliderRange& range, double fraction, bool integer);

} // namespace whorl::ui
