#include "scene/formulas/functions.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl {
namespace {

/// It passes a NaN on, and unlike `std::clamp` it accepts limits in the wrong order.
double clamped_between(double value, double low, double high) {
    return std::min(std::max(value, low), high);
}

double smooth_step(double from, double to, double value) {
    const double fraction = clamped_between((value - from) / (to - from), 0, 1);
    return fraction * fraction * (3 - 2 * fraction);
}

constexpr auto function_table = std::to_array<FormulaFunction>({
    {"sin", +[](double a) { return std::sin(a); }},
    {"cos", +[](double a) { return std::cos(a); }},
    {"tan", +[](double a) { return std::tan(a); }},
    {"asin", +[](double a) { return std::asin(a); }},
    {"acos", +[](double a) { return std::acos(a); }},
    {"atan", +[](double a) { return std::atan(a); }},
    {"sinh", +[](double a) { return std::sinh(a); }},
    {"cosh", +[](double a) { return std::cosh(a); }},
    {"tanh", +[](double a) { return std::tanh(a); }},
    {"asinh", +[](double a) { return std::asinh(a); }},
    {"acosh", +[](double a) { return std::acosh(a); }},
    {"atanh", +[](double a) { return std::atanh(a); }},
    {"exp", +[](double a) { return std::exp(a); }},
    {"log", +[](double a) { return std::log(a); }},
    {"ln", +[](double a) { return std::log(a); }},
    {"log2", +[](double a) { return std::log2(a); }},
    {"log10", +[](double a) { return std::log10(a); }},
    {"sqrt", +[](double a) { return std::sqrt(a); }},
    {"abs", +[](double a) { return std::abs(a); }},
    {"floor", +[](double a) { return std::floor(a); }},
    {"ceil", +[](double a) { return std::ceil(a); }},
    {"round", +[](double a) { return std::round(a); }},
    {"erf", +[](double a) { return std::erf(a); }},
    {"sign", +[](double a) { return a > 0   ? 1
                                    : a < 0 ? -1
                                            : a; }},
    {"atan2", +[](double a, double b) { return std::atan2(a, b); }},
    {"hypot", +[](double a, double b) { return std::hypot(a, b); }},
    {"pow", +[](double a, double b) { return std::pow(a, b); }},
    {"mod", +[](double a, double b) { return a - b * std::floor(a / b); }},
    {"min", +[](const double* all, int count) { return *std::min_element(all, all + count); }},
    {"max", +[](const double* all, int count) { return *std::max_element(all, all + count); }},
    {"clamp", clamped_between},
    {"smoothstep", smooth_step},
});

} // namespace

std::span<const FormulaFunction> formula_functions() {
    return function_table;
}

} // namespace whorl
