#pragma once

#include "whorl/scene.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace whorl {

/// Side k is across the axis k / 2, at its low end if k is even. Its opposite is k ^ 1.
inline constexpr std::array<std::string_view, 6> side_names{"left", "right", "bottom",
                                                            "top",  "back",  "front"};

[[nodiscard]] inline std::size_t side_count(const Scene& scene) {
    return scene.domain.depth ? 6 : 4;
}

/// In a valid 2D scene the last two are plain slip walls.
template <class AnyScene>
[[nodiscard]] constexpr auto sides_of(AnyScene& scene) {
    return std::array{&scene.edges.left, &scene.edges.right, &scene.edges.bottom,
                      &scene.edges.top,  &scene.edges.back,  &scene.edges.front};
}

[[nodiscard]] inline bool has_edge(const Scene& scene, EdgeKind kind) {
    const auto sides = sides_of(scene);
    return std::any_of(sides.begin(), sides.end(),
                       [&](const Edge* edge) { return edge->kind == kind; });
}

/// Whether what comes in through `side` follows a parabola along `axis`. In 3D it does so toward
/// walls that the fluid sticks to, or along both axes if there are none.
[[nodiscard]] inline bool is_arched(const Scene& scene, int side, int axis) {
    const auto sides = sides_of(scene);
    if (sides.at(side)->profile != Profile::parabolic || axis == side / 2) return false;
    if (!scene.domain.depth) return axis < 2;
    const auto sticks = [&](std::size_t along) {
        return sides.at(2 * along)->kind == EdgeKind::no_slip ||
               sides.at(2 * along + 1)->kind == EdgeKind::no_slip;
    };
    return sticks(axis) || !sticks(3 - axis - side / 2);
}

[[nodiscard]] constexpr bool is_open(const Edge& edge) {
    return edge.kind == EdgeKind::inflow || edge.kind == EdgeKind::outflow;
}

} // namespace whorl
