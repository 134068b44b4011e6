#pragma once

#include "whorl/command.h"
#include "whorl/error.h"

#include <string_view>

/// What tells a 3D scene from a 2D one.
namespace whorl {

[[nodiscard]] inline bool is_3d(const Scene& scene) {
    return scene.domain.depth.has_value();
}
[[nodiscard]] inline int axes_of(const Scene& scene) {
    return is_3d(scene) ? 3 : 2;
}

// In a valid 3D scene only a default has no third number. A default position or size is the same
// along each axis.

[[nodiscard]] inline Vec3 place_of(Vec2 at, Third z) {
    return {at, z.value_or(0.5)};
}
[[nodiscard]] inline Vec3 size_of(Vec2 size, Third z) {
    return {size, z.value_or(size.y)};
}
[[nodiscard]] inline Vec3 vector_of(Vec2 vector, Third z) {
    return {vector, z.value_or(0)};
}
[[nodiscard]] inline Vec3 gravity_of(const Scene& scene) {
    return vector_of(scene.forces.gravity, scene.forces.z.gravity);
}
[[nodiscard]] inline Vec3 wind_of(const Scene& scene) {
    return vector_of(scene.forces.wind, scene.forces.z.wind);
}

/// Each throws an `InputError` that names what does not suit the scene's number of axes.
void check_axes(const Scene& scene);
void check_axes(const Stir& stir, const Scene& scene);
/// For a position, a size or a vector that has been given as `count` numbers.
void check_axes(std::string_view key, std::size_t count, const Scene& scene);

} // namespace whorl
