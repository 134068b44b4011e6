#pragma once

#include "whorl/scene.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace whorl {

/// Side k is across the axis k / 2, at its low end if k is even. Its opposite is k ^ 1.
inline constexpr std::array<std::string_view, 4> side_names{"left", "right", "bottom", "top"};

template <class AnyScene>
[[nodiscard]] constexpr auto sides_of(AnyScene& scene) {
    return std::array{&scene.edges.left, &scene.edges.right, &scene.edges.bottom, &scene.edges.top};
}

[[nodiscard]] inline bool has_edge(const Scene& scene, EdgeKind kind) {
    const auto sides = sides_of(scene);
    return std::any_of(sides.begin(), sides.end(),
                       [&](const Edge* edge) { return edge->kind == kind; });
}

[[nodiscard]] constexpr bool is_open(const Edge& edge) {
    return edge.kind == EdgeKind::inflow || edge.kind == EdgeKind::outflow;
}

} // namespace whorl
