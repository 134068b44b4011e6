#pragma once

#include "whorl/objects.h"

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace whorl {

inline constexpr std::size_t max_formula_length = 1000;

/// Describes a result for a message: as a number, "infinite" or "not a number".
[[nodiscard]] std::string formula_result_text(double result);

/// The text of a formula, parsed by muparser. Its value depends only on its arguments. A parser
/// evaluates in its own memory, so the threads that share an expression take turns.
struct Expression {
    /// Throws an `InputError` such as `at character 3, "q" is unknown`.
    explicit Expression(std::string text);
    Expression(const Expression&) = delete;
    Expression& operator=(const Expression&) = delete;
    ~Expression();

    /// The result may be infinite or NaN.
    [[nodiscard]] double operator()(double time, Vec3 at = Vec3(0)) const;

    /// The mean over a region at the time, within the first `seconds`, when that is largest in
    /// magnitude. Means outside [min, max] are passed over, and with none left it is 0. The parts
    /// of the region where the formula is zero do not count.
    struct PeakQuery {
        Vec3 low;
        Vec3 high;
        double seconds;
        double min;
        double max;

        bool operator==(const PeakQuery&) const = default;
    };
    [[nodiscard]] double peak(const PeakQuery& query) const;

    [[nodiscard]] const std::string& text() const { return text_; }
    /// Those of "txyz" that it uses, in the order in which they first appear.
    [[nodiscard]] std::string_view variables() const { return variables_; }
    [[nodiscard]] bool uses(char variable) const {
        return variables_.find(variable) != std::string::npos;
    }
    [[nodiscard]] bool depends_on_position() const { return uses('x') || uses('y') || uses('z'); }

private:
    class Parser;

    [[nodiscard]] double mean(double time, Vec3 low, Vec3 high) const;

    std::string text_;
    std::string variables_;
    std::unique_ptr<Parser> parser_;
    mutable std::mutex mutex_;
};

} // namespace whorl
