#include "render/look.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {

Look look_for(const Scene& scene, Look look) {
    look.tracers = scene.show.tracers;
    look.streamlines = scene.show.streamlines;
    double hottest = 0;
    const auto& [left, right, bottom, top] = scene.edges;
    for (const Edge& edge : {left, right, bottom, top})
        hottest = std::max(hottest, std::abs(edge.temperature.value_or(0)));
    look.temperature_range = hottest > 0 ? hottest : Look{}.temperature_range;
    return look;
}

} // namespace whorl::render
