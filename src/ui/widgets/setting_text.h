#pragma once

#include "scene/keys/parameter.h"

#include <span>
#include <string>
#include <vector>

/// Compares settings, and describes them with the panel's labels.
namespace whorl::ui {

/// Lists the scene keys whose values differ, except those that follow from others, as "preset"
/// does.
[[nodiscard]] std::vector<const Parameter<Scene>*> differences(const Scene& a, const Scene& b);

/// Describes the object keys that differ, with the values of `mine`: "Obstacle 1 angle: 12".
[[nodiscard]] std::vector<std::string> object_differences(const Scene& mine, const Scene& other);

/// Returns a key's value, or its `unset` word if it is optional and not set.
template <class Owner>
[[nodiscard]] Value value_of(const Parameter<Owner>& parameter, const Owner& owner) {
    return parameter.get(owner).value_or(std::string(parameter.unset));
}

/// Returns the commands that give `from` the settings of `to`, including those of shared objects.
[[nodiscard]] std::vector<Set> changes_between(const Scene& from, const Scene& to);

/// Returns the options of a key. A number or a switch has none.
[[nodiscard]] std::span<const Option> options_of(const Parameter<Scene>& parameter);

/// Formats a value as a control shows it: "Multigrid", "on", "0.25".
[[nodiscard]] std::string format_value(const Parameter<Scene>& parameter, const Value& value);

/// These two format a label and a value: "Pressure solver: Multigrid".
[[nodiscard]] std::string describe(const Set& set);
[[nodiscard]] std::string describe(const Parameter<Scene>& parameter, const Scene& scene);

/// Replaces each key that `message` has in double quotes with the panel's label for it.
[[nodiscard]] std::string with_panel_labels(std::string_view message);

/// Returns an empty box with the method, the engine and the grid of `scene`. It is cheap to copy.
[[nodiscard]] Scene methods_of(const Scene& scene);

/// Returns the preset's label, or "Mixed methods".
[[nodiscard]] std::string_view methods_name(const Scene& scene);

/// Says why the engine of `scene` cannot run with that setting. It is empty if the engine can.
[[nodiscard]] std::string engine_conflict(const Scene& scene, const Set& set);

} // namespace whorl::ui
