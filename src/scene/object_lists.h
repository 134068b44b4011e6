#pragma once

#include "whorl/scene.h"

#include <array>
#include <string_view>

namespace whorl {

/// The lists of objects in a scene, as a file names them.
inline constexpr std::array<std::string_view, 5> list_names{"emitter", "stroke", "obstacle",
                                                            "start", "probe"};

/// The lists that commands can change, in the order of `ObjectKind`. `Object` has the first three.
inline constexpr std::array<std::string_view, 4> object_names{"obstacle", "emitter", "probe",
                                                              "start"};

[[nodiscard]] inline std::array<std::size_t, 3> object_counts(const Scene& scene) {
    return {scene.obstacles.size(), scene.emitters.list.size(), scene.probes.size()};
}

/// Calls `visit(name, list)` for each list of objects in the scene.
template <class AnyScene, class Visit>
void for_each_list(AnyScene& scene, const Visit& visit) {
    visit(list_names[0], scene.emitters.list);
    visit(list_names[1], scene.strokes);
    visit(list_names[2], scene.obstacles);
    visit(list_names[3], scene.starts);
    visit(list_names[4], scene.probes);
}

} // namespace whorl
