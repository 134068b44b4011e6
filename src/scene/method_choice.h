#pragma once

#include "whorl/scene.h"

#include <array>
#include <optional>
#include <string_view>

/// Which method a scene gets where it names none.
namespace whorl {

/// The keys that a preset sets.
inline constexpr std::array<std::string_view, 6> method_keys{
    "grid.layout",   "pressure.solver",      "advection.velocity",
    "advection.ink", "pressure.incremental", "diffusion.scheme"};

/// What in the scene needs a fully solved pressure, as a noun phrase such as "an open edge". It is
/// empty for a plain stirred box.
[[nodiscard]] std::string_view need_for_accuracy(const Scene& scene);

/// Records that `key` was given, even at its default. A key with no say in the method is ignored.
void note_named(Scene& scene, std::string_view key);
/// Names every method key with the value that it has, so that no edit changes the method.
void keep_method(Scene& scene);
/// Does what `preset = "auto"` does: it takes back every name, and both counts of sweeps.
void forget_method(Scene& scene);

/// Whether one of `method_keys`, or "pressure.sweeps", was given. Empty for any other key.
[[nodiscard]] std::optional<bool> is_named(const Scene& scene, std::string_view key);
/// Whether all of `method_keys` were given, as they are by a preset.
[[nodiscard]] bool names_whole_method(const Scene& scene);
/// Whether any of `method_keys` was given.
[[nodiscard]] bool names_a_method_key(const Scene& scene);

/// Gives each method key that is not named the value that suits the physics and the named keys.
void fit_method(Scene& scene);

} // namespace whorl
