#pragma once

#include "whorl/scene.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace whorl {

/// The sides of the box. Side k is normal to axis k / 2, at the low end if k is even, and the
/// opposite side is k ^ 1.
inline constexpr std::array<std::string_view, 6> side_names{"left", "right", "bottom",
                                                            "top",  "back",  "front"};

/// The side that a key such as "edges.left.speed" belongs to, if any.
[[nodiscard]] inline std::optional<int> side_of_key(std::string_view key) {
    constexpr std::string_view prefix = "edges.";
    for (int side = 0; side < std::ssize(side_names) && key.starts_with(prefix); ++side)
        if (key.substr(prefix.size()).starts_with(side_names[side])) return side;
    return std::nullopt;
}

/// The formula of an edge's `member`, which is "speed" or "temperature". It is null if it has none.
[[nodiscard]] inline const Formula* edge_formula(const Scene& scene, int side,
                                                 std::string_view member) {
    for (const Formula& formula : scene.formulas)
        if (formula.key.ends_with(member) && side_of_key(formula.key) == side) return &formula;
    return nullptr;
}

[[nodiscard]] inline std::size_t side_count(const Scene& scene) {
    return scene.domain.depth ? 6 : 4;
}

/// Pointers to the six edges, in the order of `side_names`. In 2D the last two are slip walls.
template <class AnyScene>
[[nodiscard]] constexpr auto all_edges(AnyScene& scene) {
    return std::array{&scene.edges.left, &scene.edges.right, &scene.edges.bottom,
                      &scene.edges.top,  &scene.edges.back,  &scene.edges.front};
}

[[nodiscard]] inline bool has_edge(const Scene& scene, EdgeKind kind) {
    const auto sides = all_edges(scene);
    return std::any_of(sides.begin(), sides.end(),
                       [&](const Edge* edge) { return edge->kind == kind; });
}

/// Whether the inflow through `side` has a parabolic profile along `axis`. In 3D it is parabolic
/// along the axes that end in a no-slip wall, or along both if neither does.
[[nodiscard]] inline bool is_parabolic_along(const Scene& scene, int side, int axis) {
    const auto sides = all_edges(scene);
    if (sides.at(side)->profile != Profile::parabolic || axis == side / 2) return false;
    if (!scene.domain.depth) return axis < 2;
    const auto has_no_slip_wall = [&](std::size_t along) {
        return sides.at(2 * along)->kind == EdgeKind::no_slip ||
               sides.at(2 * along + 1)->kind == EdgeKind::no_slip;
    };
    return has_no_slip_wall(axis) || !has_no_slip_wall(3 - axis - side / 2);
}

/// The factor from an edge's speed to the velocity component. An inflow's speed is inward.
[[nodiscard]] constexpr int speed_sign(const Edge& edge, int side) {
    return edge.kind == EdgeKind::inflow && side % 2 == 1 ? -1 : 1;
}

[[nodiscard]] constexpr bool is_open(const Edge& edge) {
    return edge.kind == EdgeKind::inflow || edge.kind == EdgeKind::outflow ||
           edge.kind == EdgeKind::far_field;
}

/// The kind of boundary condition that a side has in the equations. A far-field side is an outflow
/// if a wake or a plume leaves through it, and otherwise an inflow, whose velocity may point either
/// way.
[[nodiscard]] EdgeKind condition_kind(const Scene& scene, int side);

} // namespace whorl
