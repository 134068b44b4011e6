#include "ui/numbers.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::ui {

std::string short_number(double value) {
    if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
    if (std::abs(value) >= 999.5 && std::abs(value) < 1e6) return fmt::format("{:.0f}", value);
    return fmt::format("{:.3g}", value == 0 ? 0.0 : value);
}

std::string percent(double share) {
    return short_number(100 * share) + "%";
}

std::string milliseconds(double count) {
    return fmt::format("{:.{}f} ms", count, count < 10 ? 2 : 0);
}

} // namespace whorl::ui
