#include "scene/temperatures.h"

#include "scene/edges.h"

#include <algorithm>

namespace whorl {

double background_temperature(const Scene& scene) {
    double sum = 0;
    for (const Start& start : scene.starts)
        if (start.shape == Pattern::everywhere) sum += start.heat;
    return sum;
}

std::optional<Range> imposed_temperatures(const Scene& scene) {
    std::optional<Range> range;
    for (const Edge* edge : sides_of(scene)) {
        const bool is_wall = !is_open(*edge) && edge->kind != EdgeKind::periodic;
        if (edge->kind != EdgeKind::inflow && !(is_wall && edge->temperature)) continue;
        const double imposed = edge->temperature.value_or(background_temperature(scene));
        range = range ? Range{std::min(range->min, imposed), std::max(range->max, imposed)}
                      : Range{imposed, imposed};
    }
    return range;
}

std::optional<double> outside_temperature(const Scene& scene) {
    double mean = 0;
    int count = 0;
    for (const Edge* edge : sides_of(scene))
        if (edge->kind == EdgeKind::outflow && edge->temperature)
            mean += (*edge->temperature - mean) / ++count;
    return count > 0 ? std::optional(mean) : std::nullopt;
}

} // namespace whorl
