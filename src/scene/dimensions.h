#pragma once

#include "base/third_axis.h"
#include "whorl/scene.h"

/// The number of dimensions of a scene, and its forces as 3D vectors.
namespace whorl {

[[nodiscard]] inline bool is_3d(const Scene& scene) {
    return scene.domain.depth.has_value();
}
[[nodiscard]] inline int axes_of(const Scene& scene) {
    return is_3d(scene) ? 3 : 2;
}

[[nodiscard]] inline Vec3 gravity_of(const Scene& scene) {
    return vector_3d(scene.forces.gravity, scene.forces.z.gravity);
}
[[nodiscard]] inline Vec3 wind_of(const Scene& scene) {
    return vector_3d(scene.forces.wind, scene.forces.z.wind);
}

} // namespace whorl
