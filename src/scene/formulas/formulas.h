#pragma once

#include "scene/formulas/expression.h"
#include "scene/keys/parameter_tables.h"

#include <span>
#include <string>
#include <string_view>

// The formulas of an `Owner`, which is a `Scene`, an `Obstacle`, an `Emitter` or a `Start`. Those
// of a scene are for its own keys, and not for those of its objects.
namespace whorl {

/// It is null if that number of the key is plain.
[[nodiscard]] const Formula* find_formula(std::span<const Formula> formulas, std::string_view key,
                                          int component = 0);

/// The formula of one number of a key, or "" if that number is plain.
template <class Owner>
[[nodiscard]] std::string formula_text(const Owner& owner, std::string_view key,
                                       int component = 0) {
    const Formula* const formula = find_formula(owner.formulas, key, component);
    return formula ? formula->text : "";
}

/// Sets one number of a key to a formula or a number, or with "" to its value at time zero. Throws
/// `InputError`, and then changes nothing.
template <class Owner>
void set_formula(Owner& owner, std::string_view key, int component, std::string_view text);

/// Parses the formulas that a program has listed, and gives their members the values of time zero.
/// Throws `InputError`.
template <class Owner>
void parse_formulas(Owner& owner);

/// Adds a constant to each formula whose member has been changed, so that they agree again.
template <class Owner>
void shift_formulas(Owner& owner);

/// The key of a formula that has been parsed.
template <class Owner>
[[nodiscard]] const Parameter<Owner>& parameter_of(const Formula& formula);

/// The number in `slot` that a formula stands for.
[[nodiscard]] double& number_in_slot(Slot slot, int component);

[[nodiscard]] inline bool is_within(double number, Range limits) {
    return number >= limits.min && number <= limits.max;
}

/// The value of a formula, which is always within `limits`. A step checks its formulas at only a
/// few times. If one is out of bounds at another, its value at an earlier time takes the place.
[[nodiscard]] double value_within(const Formula& formula, Range limits, double time,
                                  Vec3 at = Vec3(0));

/// Writes the value of a formula in t into its member of `owner`. It does not allocate.
template <class Owner>
void evaluate_into(Owner& owner, const Formula& formula, double time) {
    const Parameter<Owner>& parameter = parameter_of<Owner>(formula);
    number_in_slot(parameter.slot(owner), formula.component) =
        value_within(formula, parameter.limits, time);
}

/// The emitter with plain numbers, as it is at `time`. It does not allocate.
[[nodiscard]] Emitter emitter_at(const Emitter& emitter, double time);

/// Describes a value that is out of bounds. `key` is a full one, such as "emitter.0.rate".
[[nodiscard]] std::string describe_bad_value(std::string_view key, const Formula& formula,
                                             Range limits, double time, Vec3 at = Vec3(0));

/// Throws `BlowUp` if a formula in t alone, of the scene, an obstacle or an emitter that is on, is
/// out of bounds at `time`. The cure is the key's value at `earlier`.
void check_formulas_at(const Scene& scene, double time, double earlier);

} // namespace whorl
