#include "ui/charts/ticks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

/// Visits each power of ten above the knee of a logarithmic axis, and zero if the axis reaches it.
void for_decades(const SliderRange& axis, TickVisitor visit) {
    if (axis.min == 0) visit(0, "0");
    const double lowest = std::max(axis.min, axis.knee);
    for (auto power = static_cast<int>(std::ceil(std::log10(lowest) - 1e-9));
         std::pow(10, power) < axis.max * 1.001; ++power) {
        const double value = std::pow(10, power);
        visit(value,
              power >= -2 && power <= 3 ? fmt::format("{:g}", value) : fmt::format("1e{}", power));
    }
}

} // namespace

double round_step(double span, double max_parts) {
    const double min_step = span / std::max(max_parts, 2.0);
    const double decade = std::pow(10, std::floor(std::log10(min_step)));
    for (const double factor : {1, 2, 5})
        if (factor * decade >= min_step * (1 - 1e-9)) return factor * decade;
    return 10 * decade;
}

void for_ticks(const SliderRange& axis, double step, TickVisitor visit) {
    if (axis.knee > 0) return for_decades(axis, visit);
    const double first = std::ceil(axis.min / step - 1e-6);
    const int decimals = std::max(static_cast<int>(-std::floor(std::log10(step) + 1e-6)), 0);
    for (int i = 0; i < 100 && first + i <= axis.max / step + 1e-6; ++i) {
        const double value = (first + i) * step + 0.0; // Adding zero drops the sign of -0.
        const bool brief = decimals <= 4 && std::abs(value) < 1e5;
        visit(value,
              brief ? fmt::format("{:.{}f}", value, decimals) : fmt::format("{:.4g}", value));
    }
}

} // namespace whorl::ui
