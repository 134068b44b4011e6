#pragma once

#include "scene/keys/parameter.h"

#include <span>
#include <string>
#include <vector>

/// Settings in the panel's words.
namespace whorl::ui {

/// The keys whose values differ. Those that only follow from others, as "preset" does, are left
/// out.
[[nodiscard]] std::vector<const Parameter<Scene>*> differences(const Scene& a, const Scene& b);

/// The same for the keys of the objects, as `mine` has them: "Obstacle 1 angle: 12".
[[nodiscard]] std::vector<std::string> object_differences(const Scene& mine, const Scene& other);

/// For an optional key that is not set, the word that says so.
template <class Owner>
[[nodiscard]] Value value_of(const Parameter<Owner>& parameter, const Owner& owner) {
    return parameter.get(owner).value_or(std::string(parameter.unset));
}

/// The commands that give `from` the settings of `to`, and those of the objects that both have.
[[nodiscard]] std::vector<Set> changes_between(const Scene& from, const Scene& to);

/// The words that a key can take; none for a number or a switch.
[[nodiscard]] std::span<const Option> options_of(const Parameter<Scene>& parameter);

/// A value as a control shows it: "Multigrid", "on", "0.25".
[[nodiscard]] std::string spell(const Parameter<Scene>& parameter, const Value& value);

/// "Pressure solver: Multigrid".
[[nodiscard]] std::string describe(const Set& set);
[[nodiscard]] std::string describe(const Parameter<Scene>& parameter, const Scene& scene);

/// `message` with the panel's label for each key that it has in double quotes.
[[nodiscard]] std::string in_panel_words(std::string_view message);

/// A plain box with the method, the engine and the axes of `scene`. It has no objects to copy.
[[nodiscard]] Scene methods_of(const Scene& scene);

/// The preset's label, or "Mixed methods".
[[nodiscard]] std::string_view methods_name(const Scene& scene);

/// Says why the engine of `scene` cannot run with that setting. It is empty if the engine can.
[[nodiscard]] std::string engine_conflict(const Scene& scene, const Set& set);

} // namespace whorl::ui
