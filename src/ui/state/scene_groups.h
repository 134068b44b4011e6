#pragma once

#include "whorl/scene.h"

#include <array>

namespace whorl::ui {

/// The gallery's groups, in its order.
enum class SceneGroup { ink, water, fire, bodies, stream, volume };

struct SceneGroupInfo {
    SceneGroup group;
    const char* heading;
    /// The scene that the first screen offers for the group, and its caption. Both may be null.
    const char* example = nullptr;
    const char* caption = nullptr;
};

inline constexpr auto scene_groups = std::to_array<SceneGroupInfo>(
    {{SceneGroup::ink, "Ink and smoke", "jets", "Ink"},
     {SceneGroup::water, "Water", "dam-break", "Water"},
     {SceneGroup::fire, "Fire", "camp-fire", "Fire"},
     {SceneGroup::bodies, "Free bodies", "leaves", "Bodies"},
     {SceneGroup::stream, "Wind tunnels and streams", "wind-tunnel", "Tunnel"},
     {SceneGroup::volume, "3D"}});

/// It follows from what the scene holds, so a user's own scene has a group too.
[[nodiscard]] SceneGroup group_of(const Scene& scene);

} // namespace whorl::ui
