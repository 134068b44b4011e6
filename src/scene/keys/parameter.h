#pragma once

#include "whorl/command.h"
#include "whorl/scene.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace whorl {

struct Range {
    double min = 0;
    double max = 0;
};

/// The part of a parameter's range that its slider covers.
struct SliderRange {
    double min = 0;
    double max = 0;
    /// If positive, the slider is logarithmic above about this value and linear below it.
    double knee = 0;
};

/// The description of one key, shared by scene files, `--set`, the panel and the reference page.
struct ParameterInfo {
    std::string_view key;
    std::string_view label;
    std::string_view unit{};
    Range limits{}; ///< The valid range of a number, or of each number in a list.
    SliderRange slider{};
    std::string_view help;
    std::string_view unset = "none"; ///< The word that clears an optional key.
    /// The variables that its formulas may use: none, "t" or "txyz".
    std::string_view variables{};
};

/// One of the words that a key can take, and its label in the panel.
struct Option {
    std::string_view word;
    std::string_view label;
};

/// A key that takes one of a few words. An enum's value is the index of its option.
struct Choice {
    std::span<const Option> options;
    void* target;
    std::optional<std::size_t> (*read)(const void* target); ///< Empty if no option fits.
    void (*write)(void* target, std::size_t index);
};

template <class Enum>
[[nodiscard]] Choice choice_of(Enum& member, std::span<const Option> options) {
    return {options, &member,
            [](const void* target) -> std::optional<std::size_t> {
                return static_cast<std::size_t>(*static_cast<const Enum*>(target));
            },
            [](void* target, std::size_t index) {
                *static_cast<Enum*>(target) = static_cast<Enum>(index);
            }};
}

/// A position, a size or a vector: two numbers, or three. `Flat` is `Vec2`, or an optional one.
template <class Flat>
struct Vector {
    Flat* xy;
    Third* z; ///< Null if the key is only for 2D.
};
template <class Flat>
[[nodiscard]] constexpr Vector<Flat> vector_slot(Flat& xy, Third& z) {
    return {&xy, &z};
}

/// A whole number, or `automatic`, which is written as the key's `unset` word.
struct AutomaticCount {
    int* count;
};

/// A typed pointer to the member that a key reads and writes.
using Slot = std::variant<bool*, int*, double*, Vector<Vec2>, Vector<std::optional<Vec2>>, Color*,
                          std::string*, std::vector<StrokePoint>*, Value*, Choice,
                          std::optional<double>*, std::optional<Color>*, std::vector<Vec2>*,
                          std::vector<Cut>*, Artwork*, AutomaticCount, Freedom*, std::vector<int>*>;

/// The formulas of a scene or an object. It is null for a struct whose keys take none.
template <class Owner>
[[nodiscard]] auto* formulas_of(Owner& owner) {
    if constexpr (requires { owner.formulas; })
        return &owner.formulas;
    else
        return static_cast<std::vector<Formula>*>(nullptr);
}

/// A key of the struct `Owner`: its description, and the way to its member.
template <class Owner>
struct Parameter : ParameterInfo {
    Slot (*slot)(Owner&);

    /// The key's value. Empty if an optional key is not set, or if "preset" matches no preset.
    /// A formula is given as its text.
    [[nodiscard]] std::optional<Value> get(const Owner& owner) const;
    /// The slot of a const owner, which must only be read.
    [[nodiscard]] Slot peek(const Owner& owner) const { return slot(const_cast<Owner&>(owner)); }
    /// Throws `InputError`, naming the key, for a wrong type or a value past the limits.
    void set(Owner& owner, const Value& value) const;
};

[[nodiscard]] inline bool is_vector(const Slot& slot) {
    return std::holds_alternative<Vector<Vec2>>(slot) ||
           std::holds_alternative<Vector<std::optional<Vec2>>>(slot);
}

[[nodiscard]] std::optional<Value> read_slot(Slot slot);
/// Stores a value that has no formula.
void write_slot(Slot slot, const ParameterInfo& info, const Value& value);

// The same for a key that may have formulas among `formulas`, which may be null. A formula with no
// variable is stored as its value. Any other leaves its value at time zero in the slot, or zero if
// it depends on the position.
[[nodiscard]] std::optional<Value> read_key(Slot slot, const ParameterInfo& info,
                                            const std::vector<Formula>* formulas);
void write_key(Slot slot, const ParameterInfo& info, const Value& value,
               std::vector<Formula>* formulas);

/// Describes the values that a slot accepts, such as "a whole number from 8 to 4096".
[[nodiscard]] std::string describe_slot(Slot slot, const ParameterInfo& info);

/// Formats a value as TOML, for messages and listings.
[[nodiscard]] std::string to_text(const Value& value);

template <class Owner>
std::optional<Value> Parameter<Owner>::get(const Owner& owner) const {
    return read_key(peek(owner), *this, formulas_of(owner));
}

template <class Owner>
void Parameter<Owner>::set(Owner& owner, const Value& value) const {
    write_key(slot(owner), *this, value, formulas_of(owner));
}

} // namespace whorl
