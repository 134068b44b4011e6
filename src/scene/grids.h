#pragma once

#include "base/grid.h"
#include "whorl/scene.h"

namespace whorl {

/// These take a scene that has passed `validate`.
[[nodiscard]] Grid velocity_grid(const Scene& scene);
[[nodiscard]] Grid ink_grid(const Scene& scene);

/// The width and the depth in cells, snapped but not yet checked against any limit.
[[nodiscard]] double snapped_columns(const Scene& scene);
[[nodiscard]] double snapped_layers(const Scene& scene);

} // namespace whorl
