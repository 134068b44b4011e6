#include "scene/formulas/formulas.h"

#include "base/from_chars.h"
#include "base/overloaded.h"
#include "base/strings.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace whorl {
namespace {

/// How many numbers of the key a formula can stand for. A vector that is not set has none.
int count_of_numbers(Slot slot) {
    if (!is_vector(slot)) return 1;
    const std::optional<Value> value = read_slot(slot);
    return value ? static_cast<int>(std::get<std::vector<double>>(*value).size()) : 0;
}

template <class Owner>
void check_listed(const Owner& owner, const Formula& formula) {
    const Parameter<Owner>& parameter = find_parameter<Owner>(formula.key);
    const auto refuse = [&](std::string_view why) {
        throw InputError(fmt::format("a formula is listed for number {} of {}, {}",
                                     formula.component, in_quotes(formula.key), why),
                         {std::string(parameter.key)});
    };
    if (parameter.key != formula.key) refuse("whose key must be in lower case");
    if (parameter.variables.empty()) refuse("which takes none");
    if (const int count = count_of_numbers(parameter.peek(owner));
        formula.component < 0 || formula.component >= count)
        refuse(fmt::format("whose member holds {}, counted from 0", count));
    if (find_formula(owner.formulas, formula.key, formula.component) != &formula)
        refuse("which already has one");
}

/// The formula within the form "(formula) + constant" that a shift leaves, or else all of `text`.
std::string_view without_shift(std::string_view text) {
    std::size_t close = 0;
    for (int depth = 0; close < text.size(); ++close)
        if (depth += (text[close] == '(') - (text[close] == ')'); depth == 0) break;
    const std::string_view rest = text.substr(close);
    if (!text.starts_with('(') || !(rest.starts_with(") + ") || rest.starts_with(") - ")))
        return text;
    double constant = 0;
    const char* const end = rest.data() + rest.size();
    const auto [stop, error] = read_chars(rest.data() + 4, end, constant);
    if (error != std::errc() || stop != end) return text;
    return text.substr(1, close - 1);
}

/// The formula, plus the constant that gives it `value` at time zero.
std::string shifted_to(const std::string& text, double value) {
    std::string unshifted(without_shift(text));
    const double start = Expression(unshifted)(0);
    const double constant = value - start;
    if (std::abs(constant) <= 1e-14 * std::abs(start)) return unshifted;
    return fmt::format("({}) {} {:.15g}", unshifted, constant < 0 ? '-' : '+', std::abs(constant));
}

template <class Owner>
void check_owner_at(const Owner& owner, std::string_view list, std::size_t index, double time,
                    double earlier) {
    for (const Formula& formula : owner.formulas) {
        const Parameter<Owner>& parameter = parameter_of<Owner>(formula);
        if (formula.parsed->depends_on_position() ||
            is_within((*formula.parsed)(time), parameter.limits))
            continue;
        const std::string key =
            list.empty() ? formula.key : fmt::format("{}.{}.{}", list, index, formula.key);
        Owner cured = owner;
        set_formula(cured, formula.key, formula.component,
                    fmt::to_string(value_within(formula, parameter.limits, earlier)));
        throw BlowUp(describe_bad_value(key, formula, parameter.limits, time),
                     {key, parameter.get(cured).value()});
    }
}

} // namespace

const Formula* find_formula(std::span<const Formula> formulas, std::string_view key,
                            int component) {
    for (const Formula& formula : formulas)
        if (formula.key == key && formula.component == component) return &formula;
    return nullptr;
}

template <class Owner>
void set_formula(Owner& owner, std::string_view key, int component, std::string_view text) {
    const Parameter<Owner>& parameter = find_parameter<Owner>(key);
    const Slot slot = parameter.slot(owner);
    if (trimmed(text).empty()) {
        std::erase_if(owner.formulas, [&](const Formula& one) {
            return one.key == parameter.key && one.component == component;
        });
        return;
    }
    if (!is_vector(slot)) return parameter.set(owner, std::string(text));
    const int count = count_of_numbers(slot);
    std::vector<std::string> texts(std::max({count, component + 1, 2}), "0");
    for (int k = 0; k < count; ++k) {
        const Formula* const formula = find_formula(owner.formulas, parameter.key, k);
        texts[k] = formula ? formula->text : fmt::to_string(number_in_slot(slot, k));
    }
    texts.at(component) = text;
    parameter.set(owner, texts);
}

template <class Owner>
void parse_formulas(Owner& owner) {
    for (const Formula& formula : owner.formulas) check_listed(owner, formula);
    for (const Formula& formula : std::vector(owner.formulas)) {
        const Parameter<Owner>& parameter = parameter_of<Owner>(formula);
        const Slot slot = parameter.slot(owner);
        const Expression* const parsed = formula.parsed.get();
        // One that this key has accepted before is kept, since parsing takes time.
        const bool is_current = parsed && parsed->text() == formula.text &&
                                parsed->variables() == "t" && read_slot(slot) &&
                                number_in_slot(slot, formula.component) == (*parsed)(0);
        if (!is_current) parameter.set(owner, parameter.get(owner).value());
    }
}

template <class Owner>
void shift_formulas(Owner& owner) {
    std::erase_if(owner.formulas, [&](const Formula& formula) {
        const Slot slot = parameter_of<Owner>(formula).peek(owner);
        return !read_slot(slot) || formula.component >= count_of_numbers(slot);
    });
    for (Formula& formula : owner.formulas) {
        if (!formula.parsed || formula.parsed->depends_on_position()) continue;
        const double value =
            number_in_slot(parameter_of<Owner>(formula).slot(owner), formula.component);
        if (value != (*formula.parsed)(0)) formula.text = shifted_to(formula.text, value);
    }
    parse_formulas(owner);
}

template <class Owner>
const Parameter<Owner>& parameter_of(const Formula& formula) {
    for (const Parameter<Owner>& parameter : parameters<Owner>())
        if (parameter.key == formula.key) return parameter;
    return find_parameter<Owner>(formula.key);
}

double& number_in_slot(Slot slot, int component) {
    const Overloaded find{
        [](double* number) -> double& { return *number; },
        [](std::optional<double>* number) -> double& { return number->value(); },
        [&](Vector<Vec2> v) -> double& {
            return component < 2 ? (*v.xy)[component] : v.z->value();
        },
        [&](Vector<std::optional<Vec2>> v) -> double& {
            return component < 2 ? v.xy->value()[component] : v.z->value();
        },
        [](const auto&) -> double& { throw std::logic_error("this key takes no formula"); }};
    return std::visit(find, slot);
}

double value_within(const Formula& formula, Range limits, double time, Vec3 at) {
    const auto parsed = formula.parsed ? nullptr : std::make_unique<const Expression>(formula.text);
    const Expression& expression = parsed ? *parsed : *formula.parsed;
    double value = expression(time, at);
    for (double back = 1e-9 * (1 + time); !is_within(value, limits); back *= 2) {
        if (!(back < 2 * time)) return std::clamp(0.0, limits.min, limits.max);
        value = expression(std::max(time - back, 0.0), at);
    }
    return value;
}

Emitter emitter_at(const Emitter& emitter, double time) {
    const auto& [at, radius, velocity, drive, color, rate, start, stop, heat, swell, cycle, z,
                 formulas, fuel, liquid, drain] = emitter;
    Emitter plain{at,   radius, velocity, drive, color, rate, start,  stop,
                  heat, swell,  cycle,    z,     {},    fuel, liquid, drain};
    for (const Formula& formula : formulas) evaluate_into(plain, formula, time);
    return plain;
}

std::string describe_bad_value(std::string_view key, const Formula& formula, Range limits,
                               double time, Vec3 at) {
    const Expression& expression = *formula.parsed;
    std::string where;
    for (const auto& [name, value] : {std::pair('t', time), {'x', at.x}, {'y', at.y}, {'z', at.z}})
        if (expression.uses(name))
            where += fmt::format("{}{} = {:.6g}", where.empty() ? "" : ", ", name, value);
    return fmt::format(R"(the formula {} of "{}" is {} at {}; it must stay from {:g} to {:g})",
                       in_quotes(formula.text), key, formula_result_text(expression(time, at)),
                       where, limits.min, limits.max);
}

void check_formulas_at(const Scene& scene, double time, double earlier) {
    check_owner_at(scene, "", 0, time, earlier);
    for (std::size_t k = 0; k < scene.obstacles.size(); ++k)
        check_owner_at(scene.obstacles[k], "obstacle", k, time, earlier);
    for (std::size_t k = 0; k < scene.emitters.list.size() && scene.emitters.enabled; ++k)
        if (const Emitter& emitter = scene.emitters.list[k];
            time >= emitter.start && time < emitter.stop)
            check_owner_at(emitter, "emitter", k, time, earlier);
}

template void set_formula(Scene&, std::string_view, int, std::string_view);
template void parse_formulas(Scene&);
template void shift_formulas(Scene&);
template const Parameter<Scene>& parameter_of(const Formula&);
template void set_formula(Obstacle&, std::string_view, int, std::string_view);
template void parse_formulas(Obstacle&);
template void shift_formulas(Obstacle&);
template const Parameter<Obstacle>& parameter_of(const Formula&);
template void set_formula(Emitter&, std::string_view, int, std::string_view);
template void parse_formulas(Emitter&);
template void shift_formulas(Emitter&);
template const Parameter<Emitter>& parameter_of(const Formula&);
template void set_formula(Start&, std::string_view, int, std::string_view);
template void parse_formulas(Start&);
template void shift_formulas(Start&);
template const Parameter<Start>& parameter_of(const Formula&);

} // namespace whorl
