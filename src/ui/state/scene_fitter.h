#pragma once

#include "ui/state/documents.h"

#include <map>
#include <optional>

namespace whorl::ui {

/// Gives the shape of `room` to a built-in scene whose box has no meaning of its own, and returns
/// any other as it is. The cells keep their size and about their number, and the emitters and
/// starts keep their places relative to the box. For an upright box they are first reflected in the
/// diagonal, so that what ran across it runs along it.
[[nodiscard]] Scene fitted_to(Vec2 room, std::string_view id, Scene scene);

/// Keeps the gallery's scenes fitted to a screen that the user cannot resize.
class SceneFitter {
public:
    SceneFitter(const live::LiveSession& live, Documents& documents)
        : live_(live), documents_(documents) {}

    /// Call it once a frame, with the size that is free for the flow. When the screen is turned, a
    /// running scene starts again in its new shape, unless some of the user's work would be lost.
    void fit(Vec2 room);

private:
    void find_originals(Vec2 room);

    const live::LiveSession& live_;
    Documents& documents_;
    std::map<std::size_t, Scene> originals_; ///< By their index among the documents' scenes.
    std::optional<double> aspect_;
};

} // namespace whorl::ui
