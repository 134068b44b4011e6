#include "scene/carried_scalars.h"

#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>

namespace whorl {

Grid CarriedScalar::grid(const Scene& scene) const {
    return is_on_fine_grid() ? ink_grid(scene) : velocity_grid(scene);
}

bool CarriedScalar::is_used_by(const Scene& scene) const {
    const auto adds = [](const auto& sources, const auto& deposit_of) {
        return std::ranges::any_of(sources, [&](auto& one) { return deposit_of(one).amount != 0; });
    };
    return always_allocated || coefficients(scene).diffusivity != 0 ||
           coefficients(scene).density != 0 || adds(scene.emitters.list, from_emitter) ||
           adds(scene.strokes, [&](const Stroke& stroke) { return from_brush(stroke.brush); }) ||
           adds(scene.starts, from_start) ||
           std::ranges::any_of(all_edges(scene),
                               [&](const Edge* edge) { return value_at(*edge).has_value(); });
}

double CarriedScalar::background(const Scene& scene) const {
    double sum = 0;
    for (const Start& start : scene.starts)
        if (is_intensive() && start.shape == Pattern::everywhere) sum += from_start(start).amount;
    return sum;
}

std::optional<std::pair<double, double>> CarriedScalar::imposed_range(const Scene& scene) const {
    std::optional<std::pair<double, double>> range;
    for (const Edge* edge : all_edges(scene)) {
        const bool is_wall = !is_open(*edge) && edge->kind != EdgeKind::periodic;
        if (edge->kind != EdgeKind::inflow && !(is_wall && value_at(*edge))) continue;
        const double value = value_at(*edge).value_or(background(scene));
        const auto [low, high] = range.value_or(std::pair(value, value));
        range = {std::min(low, value), std::max(high, value)};
    }
    return range;
}

std::optional<double> CarriedScalar::outside_value(const Scene& scene) const {
    double mean = 0;
    int count = 0;
    for (const Edge* edge : all_edges(scene))
        if (edge->kind == EdgeKind::outflow && value_at(*edge))
            mean += (*value_at(*edge) - mean) / ++count;
    return count > 0 ? std::optional(mean) : std::nullopt;
}

std::vector<CarriedScalar::Channel> stored_fields() {
    std::vector<CarriedScalar::Channel> all{
        {Quantity::u, "u"}, {Quantity::v, "v"}, {Quantity::pressure, "pressure"}};
    for (const CarriedScalar& scalar : carried_scalars)
        all.insert(all.end(), scalar.channels.begin(), scalar.channels.end());
    all.push_back({Quantity::w, "w"});
    return all;
}

} // namespace whorl
