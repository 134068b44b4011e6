#pragma once

#include "whorl/command.h"
#include "whorl/scene.h"

#include <functional>
#include <string_view>

namespace whorl {

/// `scene` with the method that it needs in the keys that it does not name. Throws `InputError` if
/// it is invalid.
[[nodiscard]] Scene ready_to_run(Scene scene);

// Each gives `scene` as a command leaves it. That is valid, or else it throws `InputError`.

[[nodiscard]] Scene with_setting(Scene scene, const Set& set);
[[nodiscard]] Scene with_edit(Scene scene, const Put& put);
[[nodiscard]] Scene with_edit(Scene scene, const Remove& remove);
[[nodiscard]] Scene with_edit(Scene scene, const Move& move);
[[nodiscard]] Scene with_edit(Scene scene, const Pour& pour);
[[nodiscard]] Scene with_edit(Scene scene, const Backdrop& backdrop);
/// `Undo` and `Redo` are beyond it, and leave the scene as it is.
[[nodiscard]] Scene with_command(Scene scene, const Command& command);

/// Edits can leave a lesson's button with nothing to set. This takes such a button away.
[[nodiscard]] Scene without_stale_lesson(Scene scene);

/// Fills in the image of a key that has been given a picture's name, or words.
using ArtworkLoader = std::function<void(std::string_view key, Artwork&)>;

/// Sets a key such as "obstacle.0.angle", and returns false for a key of another form.
bool set_object_key(Scene& scene, const Set& set, const ArtworkLoader& load = {});

} // namespace whorl
