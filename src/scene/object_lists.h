#pragma once

#include "whorl/command.h"
#include "whorl/scene.h"

#include <array>
#include <string_view>

namespace whorl {

/// The lists of objects in a scene, as a file names them.
inline constexpr std::array<std::string_view, 6> list_names{"emitter", "stroke", "obstacle",
                                                            "start",   "probe",  "joint"};

/// The lists that commands can change, in the order of `ObjectKind`.
inline constexpr std::array<std::string_view, 5> object_names{"obstacle", "emitter", "probe",
                                                              "start", "joint"};

[[nodiscard]] inline ObjectKind kind_of(const Object& object) {
    return std::holds_alternative<Joint>(object) ? ObjectKind::joint
                                                 : static_cast<ObjectKind>(object.index());
}

[[nodiscard]] inline std::string_view name_of_kind(ObjectKind kind) {
    return object_names.at(static_cast<std::size_t>(kind));
}

/// The lengths of the lists, in the order of `ObjectKind`. Starts are never selected, and count as
/// 0.
[[nodiscard]] inline std::array<std::size_t, 5> object_counts(const Scene& scene) {
    return {scene.obstacles.size(), scene.emitters.list.size(), scene.probes.size(), 0,
            scene.joints.size()};
}

/// Calls `visit(name, list)` for each list of objects in the scene.
template <class AnyScene, class Visit>
void for_each_list(AnyScene& scene, const Visit& visit) {
    visit(list_names[0], scene.emitters.list);
    visit(list_names[1], scene.strokes);
    visit(list_names[2], scene.obstacles);
    visit(list_names[3], scene.starts);
    visit(list_names[4], scene.probes);
    visit(list_names[5], scene.joints);
}

} // namespace whorl
