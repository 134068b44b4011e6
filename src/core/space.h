#pragma once

#include "whorl/scene.h"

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

} // namespace whorl
