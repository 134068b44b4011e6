#include "scene/carried_scalars.h"

#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>

namespace whorl {

Deposit ink_deposit(InkPart of_ink, double amount, Color color) {
    const auto [red, green, blue] = linear_rgb(color);
    const glm::vec3 weights = of_ink({red, green, blue}, 1);
    return {weights == glm::vec3(0) ? 0 : amount, {weights.r, weights.g, weights.b}};
}

Deposit ink_deposit(InkPart of_ink, const Start& start) {
    const Artwork* const artwork = artwork_of(start);
    if (!artwork)
        return ink_deposit(of_ink, start.color ? start.ink : 0, start.color.value_or(Color{}));
    const glm::vec3 tint = tint_of(start, of_ink);
    const auto is_bright = [&] {
        if (start.shape == Pattern::text) return dark_part(tint) == 0;
        return artwork->image && !has_pixel_below(*artwork->image, tint, dark_ink_threshold);
    };
    return {of_ink == darkness_of_ink && is_bright() ? 0 : start.ink, {1, 1, 1}};
}

glm::vec3 tint_of(const Start& start, InkPart of_ink) {
    const bool is_black = !start.color && start.shape == Pattern::text && of_ink == absorbance_of;
    const auto [red, green, blue] = linear_rgb(start.color.value_or(Color{}));
    return is_black ? glm::vec3(0) : glm::vec3(red, green, blue);
}

Grid CarriedScalar::grid(const Scene& scene) const {
    return is_on_fine_grid() ? ink_grid(scene) : velocity_grid(scene);
}

bool CarriedScalar::is_fixed_on_obstacles(const Scene& scene) const {
    return std::ranges::any_of(scene.obstacles,
                               [&](const Obstacle& one) { return value_at(one).has_value(); });
}

bool CarriedScalar::is_used_by(const Scene& scene) const {
    const auto adds = [](const auto& sources, const auto& deposit_of) {
        return std::ranges::any_of(sources, [&](auto& one) { return deposit_of(one).amount != 0; });
    };
    if (is_required) return is_required(scene);
    const bool acts = coefficients(scene).diffusivity != 0 || coefficients(scene).density != 0;
    return (acts && !is_part_of_ink()) || adds(scene.emitters.list, from_emitter) ||
           adds(scene.strokes, [&](const Stroke& stroke) { return from_brush(stroke.brush); }) ||
           adds(scene.starts, from_start) || is_fixed_on_obstacles(scene) ||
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
    const auto include = [&](double value) {
        const auto [low, high] = range.value_or(std::pair(value, value));
        range = {std::min(low, value), std::max(high, value)};
    };
    for (int side = 0; side < std::ssize(side_names); ++side) {
        const Edge& edge = *all_edges(scene)[side];
        const bool is_wall = !is_open(edge) && edge.kind != EdgeKind::periodic;
        if (condition_kind(scene, side) == EdgeKind::inflow || (is_wall && value_at(edge)))
            include(value_at(edge).value_or(background(scene)));
    }
    for (const Obstacle& obstacle : scene.obstacles)
        if (const auto value = value_at(obstacle)) include(*value);
    return range;
}

std::optional<double> CarriedScalar::outside_value(const Scene& scene) const {
    double mean = 0;
    int count = 0;
    for (int side = 0; side < std::ssize(side_names); ++side)
        if (const auto value = value_at(*all_edges(scene)[side]);
            value && condition_kind(scene, side) == EdgeKind::outflow)
            mean += (*value - mean) / ++count;
    return count > 0 ? std::optional(mean) : std::nullopt;
}

std::vector<CarriedScalar::Channel> stored_fields() {
    std::vector<CarriedScalar::Channel> all{
        {Quantity::u, "u"}, {Quantity::v, "v"}, {Quantity::pressure, "pressure"}};
    for (const CarriedScalar& scalar : carried_scalars)
        all.insert(all.end(), scalar.channels.begin(), scalar.channels.end());
    all.push_back({Quantity::w, "w"});
    all.push_back({Quantity::liquid, "liquid"});
    return all;
}

} // namespace whorl
