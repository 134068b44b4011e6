#include "scene/grids.h"

#include <cmath>

namespace whorl {

double snapped_columns(const Scene& scene) {
    return std::round(scene.grid.resolution * scene.domain.size.x / scene.domain.size.y);
}

double snapped_layers(const Scene& scene) {
    return std::round(scene.grid.resolution * scene.domain.depth.value_or(0) / scene.domain.size.y);
}

Grid velocity_grid(const Scene& scene) {
    const int rows = scene.grid.resolution;
    return {static_cast<int>(snapped_columns(scene)), rows, scene.domain.size.y / rows,
            static_cast<int>(snapped_layers(scene))};
}

Grid ink_grid(const Scene& scene) {
    const Grid coarse = velocity_grid(scene);
    const int scale = scene.ink.scale;
    return {coarse.columns * scale, coarse.rows * scale, coarse.h / scale, coarse.layers * scale};
}

} // namespace whorl
