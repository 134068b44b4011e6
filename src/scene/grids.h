#pragma once

#include "base/grid.h"
#include "whorl/scene.h"

namespace whorl {

/// The grids of the velocity and of the ink. The scene must have passed `validate`.
[[nodiscard]] Grid velocity_grid(const Scene& scene);
[[nodiscard]] Grid ink_grid(const Scene& scene);

/// The width and the depth, rounded to whole cells but not yet checked against any limit.
[[nodiscard]] double snapped_columns(const Scene& scene);
[[nodiscard]] double snapped_layers(const Scene& scene);

} // namespace whorl
