#include "ui/widgets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

double warp(const SliderRange& range, double value) {
    return range.knee > 0 ? std::asinh(value / range.knee) : value;
}

} // namespace

std::string short_number(double value) {
    if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
    if (std::abs(value) >= 999.5 && std::abs(value) < 1e6) return fmt::format("{:.0f}", value);
    return fmt::format("{:.3g}", value == 0 ? 0.0 : value);
}

std::string percent(double fraction) {
    return short_number(100 * fraction) + "%";
}

std::string milliseconds(double count) {
    return fmt::format("{:.{}f} ms", count, count < 10 ? 2 : 0);
}

double two_digits(double value) {
    if (value <= 0) return 0;
    const double factor = std::pow(10, 1 - std::floor(std::log10(value)));
    return std::round(value * factor) / factor;
}

double slider_fraction(const SliderRange& range, double value) {
    const double low = warp(range, range.min);
    return std::clamp((warp(range, value) - low) / (warp(range, range.max) - low), 0.0, 1.0);
}

double slider_value(const SliderRange& range, double fraction, bool integer) {
    const double warped = std::lerp(warp(range, range.min), warp(range, range.max), fraction);
    const double value = range.knee > 0 ? range.knee * std::sinh(warped) : warped;
    if (range.min < 0 && !integer) {
        // The steps are even, and the value snaps to zero so that zero is easy to hit.
        const double span = range.max - range.min;
        const double step = std::pow(10, std::floor(std::log10(span / 40)));
        if (std::abs(value) < span / 100) return 0;
        const double rounded = step < 1 ? std::round(value / step) / std::round(1 / step)
                                        : std::round(value / step) * step;
        return std::clamp(rounded, range.min, range.max);
    }
    return std::clamp(integer ? std::round(value) : two_digits(value), range.min, range.max);
}

} // namespace whorl::ui
