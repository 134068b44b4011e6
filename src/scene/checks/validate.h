#pragma once

#include "whorl/command.h"
#include "whorl/scene.h"

#include <cstddef>
#include <string_view>

namespace whorl {

inline constexpr double max_field_cells = 1 << 26;
inline constexpr int max_3d_resolution = 512;
inline constexpr int max_3d_side = 4096; ///< In cells.
inline constexpr std::size_t max_scene_objects = 10'000;
inline constexpr std::size_t max_free_bodies = 1000;
inline constexpr std::size_t max_joints = 1000;
/// The largest magnitude of a loaded value. Its product with any setting stays finite in float32.
inline constexpr double max_field_value = 1e12;

/// Each throws an `InputError` that names the key at fault.
void validate(const Scene& scene);
void validate(const Emitter& emitter);
void validate(const Stroke& stroke);
void validate(const Obstacle& obstacle);
void validate(const Start& start);
void validate(const Probe& probe);
void validate(const Joint& joint);
void validate(const Stir& stir);
void validate(const Place& place, const Scene& scene);
void validate(const Grab& grab, const Scene& scene);

/// Checks only the rules that involve several keys or objects.
void validate_whole(const Scene& scene);

/// The part of that which concerns free bodies and joints.
void check_bodies(const Scene& scene);

/// Each throws an `InputError` if a 2D value is used in a 3D scene, or the reverse.
void check_axes(const Scene& scene);
void check_axes(const Stir& stir, const Scene& scene);
/// Whether a list that is given for this full key must have a number for each axis of the scene.
[[nodiscard]] bool has_scene_axes(std::string_view key);
/// Checks a position, a size or a vector that was given as `count` numbers.
void check_axes(std::string_view key, std::size_t count, const Scene& scene);

} // namespace whorl
