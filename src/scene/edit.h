#pragma once

#include "whorl/command.h"
#include "whorl/scene.h"

#include <functional>
#include <string_view>
#include <vector>

namespace whorl {

/// Chooses the method keys that `scene` does not specify, and validates it. Throws `InputError`.
[[nodiscard]] Scene ready_to_run(Scene scene);

// Each of these returns the scene after a command, or throws `InputError` if that is invalid.

[[nodiscard]] Scene with_setting(Scene scene, const Set& set);
[[nodiscard]] Scene with_edit(Scene scene, const Put& put);
[[nodiscard]] Scene with_edit(Scene scene, const Remove& remove);
[[nodiscard]] Scene with_edit(Scene scene, const Move& move);
[[nodiscard]] Scene with_edit(Scene scene, const Pour& pour);
[[nodiscard]] Scene with_edit(Scene scene, const Backdrop& backdrop);
/// Commands that edit no scene, including `Undo` and `Redo`, return it unchanged.
[[nodiscard]] Scene with_command(Scene scene, const Command& command);

/// Removes the joints of an obstacle that is removed, and renumbers the bodies of the others.
void remove_from_joints(std::vector<Joint>& joints, std::size_t obstacle);
/// Renumbers the bodies of the joints for an obstacle that is inserted.
void insert_into_joints(std::vector<Joint>& joints, std::size_t obstacle);

/// Removes a lesson's button if edits have made the setting that it applies invalid.
[[nodiscard]] Scene without_stale_lesson(Scene scene);

/// The edits that remove all ink from the initial condition. A start that adds only ink is removed,
/// and the others keep their velocity and heat.
[[nodiscard]] std::vector<Command> removal_of_starting_ink(const Scene& scene);

/// Loads the image of a key that has been set to a file name or to text.
using ArtworkLoader = std::function<void(std::string_view key, Artwork&)>;

/// Sets an object's key, such as "obstacle.0.angle". Returns false for any other form of key.
bool set_object_key(Scene& scene, const Set& set, const ArtworkLoader& load = {});

} // namespace whorl
