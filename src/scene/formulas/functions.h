#pragma once

#include <span>
#include <string_view>
#include <variant>

namespace whorl {

/// A function that formulas can call. The last kind takes any number of arguments.
struct FormulaFunction {
    std::string_view name;
    std::variant<double (*)(double), double (*)(double, double), double (*)(double, double, double),
                 double (*)(const double*, int)>
        call;
};

[[nodiscard]] std::span<const FormulaFunction> formula_functions();

} // namespace whorl
