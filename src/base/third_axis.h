#pragma once

#include "whorl/objects.h"

namespace whorl {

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

} // namespace whorl
