#pragma once

#include "scene/keys/parameter.h"
#include "whorl/scene.h"

#include <array>
#include <optional>
#include <string_view>

/// The choice of a method: by a preset, or automatically for the keys that a scene leaves out.
namespace whorl {

/// The keys that a preset sets.
inline constexpr std::array<std::string_view, 6> method_keys{
    "grid.layout",   "pressure.solver",      "advection.velocity",
    "advection.ink", "pressure.incremental", "diffusion.scheme"};

/// The preset whose methods `scene` uses, if there is one.
[[nodiscard]] std::optional<Preset> preset_of(const Scene& scene);

/// The slot of the key "preset". It is derived from the method keys, so it cannot disagree with
/// them. It reads "auto" while none of them is specified.
[[nodiscard]] Choice preset_choice(Scene& scene);

/// The feature of the scene that needs a converged pressure, as a noun phrase such as "an open
/// edge". It is empty for a plain stirred box.
[[nodiscard]] std::string_view reason_for_accuracy(const Scene& given);

/// Marks `key` as specified, even at its default. Keys that do not affect the method are ignored.
void mark_specified(Scene& scene, std::string_view key);
/// Marks every method key as specified, so that no later edit changes the method.
void freeze_method(Scene& scene);

/// Whether a method key or "pressure.sweeps" is specified. Empty for any other key.
[[nodiscard]] std::optional<bool> is_specified(const Scene& scene, std::string_view key);
/// Whether all of `method_keys` are specified, as they are by a preset.
[[nodiscard]] bool specifies_whole_method(const Scene& scene);
[[nodiscard]] bool specifies_a_method_key(const Scene& scene);

/// Sets each unspecified method key to suit the physics and the keys that are specified.
void fit_method(Scene& scene);

} // namespace whorl
