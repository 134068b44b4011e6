#include "scene/formulas/expression.h"

#include "base/from_chars.h"
#include "base/strings.h"
#include "scene/formulas/functions.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <muParserBase.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

namespace whorl {
namespace {

constexpr std::string_view variable_names = "txyz";
constexpr const char* name_characters = "abcdefghijklmnopqrstuvwxyz_0123456789";

[[noreturn]] void refuse_character(std::size_t index, std::string_view why) {
    throw InputError(fmt::format("at character {}, {}", index + 1, why));
}

bool begins_number(char c) {
    return (c >= '0' && c <= '9') || c == '.';
}

/// muparser's callback for a number. It is the same in every locale.
int recognise_number(const char* text, int* position, double* number) {
    const std::string_view rest(text);
    if (rest.empty() || !begins_number(rest.front())) return 0;
    const auto [end, error] = read_chars(rest.data(), rest.data() + rest.size(), *number);
    if (error != std::errc()) return 0;
    *position += static_cast<int>(end - rest.data());
    return 1;
}

/// A first pass over a formula. It finds the names that are used, and refuses what muparser would
/// accept but formulas leave out: assignments, lists and strings.
class FormulaScan {
public:
    explicit FormulaScan(std::string_view given) : text(lower_case(given)) {
        if (text.size() > max_formula_length)
            throw InputError(fmt::format("it has {} characters, past the limit of {}", text.size(),
                                         max_formula_length));
        std::ranges::replace_if(
            text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
        if (trimmed(text).empty()) throw InputError("it is empty");
        for (std::size_t at = 0; at < text.size();) {
            const char c = text[at];
            at = begins_number(c)                     ? skip_number(at)
                 : (c >= 'a' && c <= 'z') || c == '_' ? skip_name(at)
                                                      : skip_sign(at);
        }
        if (!open_.empty()) refuse_character(open_.back(), R"("(" is never closed)");
    }

    std::string text; ///< In the form that muparser reads, with each token at its old position.
    std::string variables;
    std::vector<const FormulaFunction*> functions;

private:
    [[nodiscard]] std::size_t skip_number(std::size_t at) const {
        int length = 0;
        double number = 0;
        if (recognise_number(&text[at], &length, &number) == 0)
            refuse_character(at, "the number is incomplete or out of range");
        return at + length;
    }

    std::size_t skip_name(std::size_t at) {
        const std::size_t end = std::min(text.find_first_not_of(name_characters, at), text.size());
        const std::string name = text.substr(at, end - at);
        if (name == "pi" || name == "e") return end;
        if (name.size() == 1 && variable_names.find(name) != std::string_view::npos) {
            if (variables.find(name) == std::string::npos) variables += name;
            return end;
        }
        const auto all = formula_functions();
        const auto function = std::ranges::find(all, name, &FormulaFunction::name);
        if (function == all.end()) refuse_name(at, name);
        const std::size_t bracket = text.find_first_not_of(' ', end);
        if (bracket == std::string::npos || text[bracket] != '(')
            refuse_character(at, fmt::format(R"*("{0}" needs brackets, as in "{0}(t)")*", name));
        std::swap(text[end], text[bracket]); // muparser allows no space before the bracket.
        if (std::ranges::count(functions, &*function) == 0) functions.push_back(&*function);
        return end;
    }

    [[noreturn]] static void refuse_name(std::size_t at, const std::string& name) {
        std::vector<std::string_view> known{"t", "pi"};
        for (const FormulaFunction& function : formula_functions()) known.push_back(function.name);
        const std::string hint = name == "time"    ? did_you_mean("t", known)
                                 : name.size() > 2 ? did_you_mean(name, known)
                                                   : "";
        refuse_character(
            at, fmt::format("{} is no variable, constant or function{}", in_quotes(name), hint));
    }

    std::size_t skip_sign(std::size_t at) {
        for (const std::string_view pair : {"==", "!=", "<=", ">=", "&&", "||"})
            if (text.compare(at, 2, pair) == 0) return at + 2;
        const char c = text[at];
        if (text.compare(at, 2, "**") == 0)
            refuse_character(at, R"("**" is no operator; a power is "^")");
        if (c == '=') refuse_character(at, R"("=" is no operator; a comparison is "==")");
        if (c == '%') refuse_character(at, R"*("%" is no operator; a remainder is "mod(a, b)")*");
        if (c == ',' && open_.empty())
            refuse_character(at, R"("," is outside a function's brackets; a decimal point is ".")");
        if (c == ')' && open_.empty()) refuse_character(at, R"*(")" closes no bracket)*");
        if (std::string_view(" +-*/^<>?:,()").find(c) == std::string_view::npos)
            refuse_character(at, "there is a character that formulas do not use");
        if (c == '(') open_.push_back(at);
        if (c == ')') open_.pop_back();
        return at + 1;
    }

    std::vector<std::size_t> open_; ///< The positions of the brackets that are still open.
};

[[noreturn]] void refuse_syntax(const mu::ParserError& error, std::string_view text) {
    const std::string& token = error.GetToken();
    const std::size_t last = text.find_last_not_of(' ');
    std::size_t at = error.GetPos() < 0 ? last : std::min<std::size_t>(error.GetPos(), last);
    switch (error.GetCode()) {
    case mu::ecUNEXPECTED_EOF: refuse_character(last, "it ends too early");
    case mu::ecMISSING_ELSE_CLAUSE:
        refuse_character(std::min(text.rfind('?', at), at), R"("?" has no ":")");
    case mu::ecTOO_MANY_PARAMS:
    case mu::ecTOO_FEW_PARAMS:
        refuse_character(std::min(text.rfind(')', at), at),
                         fmt::format("{} has too {} arguments", in_quotes(token),
                                     error.GetCode() == mu::ecTOO_FEW_PARAMS ? "few" : "many"));
    case mu::ecUNEXPECTED_VAL:
    case mu::ecUNEXPECTED_VAR:
    case mu::ecUNEXPECTED_FUN: refuse_character(at, R"(an operator such as "*" is missing)");
    default: break;
    }
    // muparser gives the position of some signs, and the position after others.
    if (!token.empty()) at = std::min(text.rfind(token, at), at);
    refuse_character(at, in_quotes(text.substr(at, 1)) + " is out of place");
}

} // namespace

std::string formula_result_text(double result) {
    if (std::isnan(result)) return "not a number";
    return std::isinf(result) ? "infinite" : fmt::format("{:.6g}", result);
}

/// It defines only the functions that its formula calls, so it is small and quick to make.
class Expression::Parser final : private mu::ParserBase {
public:
    explicit Parser(const FormulaScan& scan) {
        DefineNameChars(name_characters);
        DefineOprtChars("+-*/^<>=!&|");
        DefineInfixOprtChars("+-");
        DefineInfixOprt("-", +[](double a) { return -a; });
        DefineInfixOprt("+", +[](double a) { return a; });
        AddValIdent(recognise_number);
        DefineConst("pi", std::numbers::pi);
        DefineConst("e", std::numbers::e);
        for (int k = 0; k < 4; ++k) DefineVar(std::string(1, variable_names[k]), &arguments_[k]);
        for (const FormulaFunction* function : scan.functions)
            std::visit([&](auto call) { DefineFun(std::string(function->name), call); },
                       function->call);
        // The optimiser regroups sums, and it truncates the constant operands of && and ||.
        EnableOptimizer(false);
        try {
            SetExpr(scan.text);
            Eval(); // This parses it.
        } catch (const mu::ParserError& error) {
            refuse_syntax(error, scan.text);
        }
        result_ = Eval();
    }

    /// It keeps the last result, which makes a formula that has no x cheap along a row of a grid.
    double evaluate(glm::dvec4 arguments) {
        if (arguments == arguments_) return result_;
        arguments_ = arguments;
        return result_ = Eval();
    }

    std::optional<std::pair<PeakQuery, double>> last_peak;

private:
    void InitCharSets() override {}
    void InitFun() override {}
    void InitConst() override {}
    void InitOprt() override {}

    glm::dvec4 arguments_{0};
    double result_ = 0;
};

Expression::Expression(std::string text) : text_(std::move(text)) {
    const FormulaScan scan(text_);
    variables_ = scan.variables;
    parser_ = std::make_unique<Parser>(scan);
}

Expression::~Expression() = default;

double Expression::operator()(double time, Vec3 at) const {
    const glm::dvec4 all(time, at);
    glm::dvec4 used(0);
    for (const char variable : variables_) {
        const int k = variable == 't' ? 0 : 1 + variable - 'x';
        used[k] = all[k];
    }
    const std::lock_guard lock(mutex_);
    return parser_->evaluate(used);
}

// The points are those of the Gauss rule with two nodes, on each of a few equal intervals.
double Expression::mean(double time, Vec3 low, Vec3 high) const {
    const int points = uses('t') ? 64 : 4096;
    glm::ivec3 counts(1);
    for (int axis = 0; axis < 3; ++axis)
        if (uses(variable_names[1 + axis]) && high[axis] > low[axis]) counts[axis] = points;
    if (std::max({counts.x * counts.y, counts.y * counts.z, counts.x * counts.z}) > points)
        counts = glm::min(counts, uses('t') ? 8 : 64);
    const auto fraction = [](int k, int count) {
        return count == 1 ? 0.5
                          : ((k | 1) + (k % 2 == 0 ? -1 : 1) * std::numbers::inv_sqrt3) / count;
    };
    double sum = 0;
    int nonzero = 0;
    for (int z = 0; z < counts.z; ++z)
        for (int y = 0; y < counts.y; ++y)
            for (int x = 0; x < counts.x; ++x) {
                const Vec3 at(fraction(x, counts.x), fraction(y, counts.y), fraction(z, counts.z));
                const double value = (*this)(time, glm::mix(low, high, at));
                sum += value, nonzero += value != 0 ? 1 : 0;
            }
    return sum / std::max(nonzero, 1);
}

// The times are multiples of the golden ratio, so they fall on all phases of any oscillation. They
// are squared to lie closer together at first.
double Expression::peak(const PeakQuery& query) const {
    if (const std::lock_guard lock(mutex_);
        parser_->last_peak && parser_->last_peak->first == query)
        return parser_->last_peak->second;
    double largest = 0;
    for (int k = 0; k < (uses('t') && query.seconds > 0 ? 2048 : 1); ++k) {
        const double fraction = std::fmod(k * std::numbers::phi, 1.0);
        const double value = mean(query.seconds * fraction * fraction, query.low, query.high);
        if (value >= query.min && value <= query.max && std::abs(value) > std::abs(largest))
            largest = value;
    }
    const std::lock_guard lock(mutex_);
    parser_->last_peak = {query, largest};
    return largest;
}

} // namespace whorl
