#pragma once

#include "base/grid.h"
#include "whorl/scene.h"

#include <cmath>

/// The dimensions of a scene: its number of axes, its grids, and its vectors in 3D.
namespace whorl {

[[nodiscard]] inline bool is_3d(const Scene& scene) {
    return scene.domain.depth.has_value();
}
[[nodiscard]] inline int axes_of(const Scene& scene) {
    return is_3d(scene) ? 3 : 2;
}

/// These two are the width and the depth in whole cells, not yet checked against any limit.
[[nodiscard]] inline double snapped_columns(const Scene& scene) {
    return std::round(scene.grid.resolution * scene.domain.size.x / scene.domain.size.y);
}

[[nodiscard]] inline double snapped_layers(const Scene& scene) {
    return std::round(scene.grid.resolution * scene.domain.depth.value_or(0) / scene.domain.size.y);
}

/// The grid of the velocity and the pressure. The scene must have passed `validate`.
[[nodiscard]] inline Grid velocity_grid(const Scene& scene) {
    const int rows = scene.grid.resolution;
    return {static_cast<int>(snapped_columns(scene)), rows, scene.domain.size.y / rows,
            static_cast<int>(snapped_layers(scene))};
}

[[nodiscard]] inline Grid ink_grid(const Scene& scene) {
    const Grid coarse = velocity_grid(scene);
    const int scale = scene.liquid.enabled ? 1 : scene.ink.scale; // Particles have no finer detail.
    return {coarse.columns * scale, coarse.rows * scale, coarse.h / scale, coarse.layers * scale};
}

// These join an (x, y) pair and its optional z. In a valid 3D scene only a default value lacks its
// z, and a default position or size is the same along each axis.

[[nodiscard]] inline Vec3 position_3d(Vec2 at, Third z) {
    return {at, z.value_or(0.5)};
}
[[nodiscard]] inline Vec3 size_3d(Vec2 size, Third z) {
    return {size, z.value_or(size.y)};
}
[[nodiscard]] inline Vec3 vector_3d(Vec2 vector, Third z) {
    return {vector, z.value_or(0)};
}

[[nodiscard]] inline Vec3 gravity_of(const Scene& scene) {
    return vector_3d(scene.forces.gravity, scene.forces.z.gravity);
}
[[nodiscard]] inline Vec3 stream_of(const Scene& scene) {
    return vector_3d(scene.edges.stream, scene.edges.z.stream);
}
[[nodiscard]] inline Vec3 wind_of(const Scene& scene) {
    return vector_3d(scene.forces.wind, scene.forces.z.wind);
}

} // namespace whorl
