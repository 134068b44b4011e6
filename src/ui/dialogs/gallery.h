#pragma once

#include "base/function_ref.h"
#include "gl/texture.h"
#include "ui/state/documents.h"
#include "ui/state/panel_state.h"

#include <map>
#include <optional>
#include <string>

namespace whorl::ui {

/// The menu of scenes: thumbnails in groups, and lists of the lessons and the validation cases.
class Gallery {
public:
    /// Draws the gallery, which is open while `gallery_shown` is set. Call it once a frame.
    void draw(Documents& documents, PanelState& panels);

    enum class StripStyle { pictures, names };
    static constexpr float strip_height = 56; ///< With the pictures, in points.
    /// Draws a row of the panel with a scene from each of the main groups.
    void draw_strip(Documents& documents, StripStyle style = StripStyle::pictures);

private:
    enum class Part { tiles, lists };

    /// Returns null if the scene has no thumbnail.
    [[nodiscard]] const gl::Texture* thumbnail(const std::string& id);
    /// Returns the scene that was picked.
    [[nodiscard]] std::optional<std::size_t> contents(const Documents& documents);
    /// `note` is called after each scene's item, with its index and whether it was pressed.
    void draw_tiles(const Documents& documents, FunctionRef<void(std::size_t, bool)> note);

    std::map<std::string, std::optional<gl::Texture>> thumbnails_;
    Part part_ = Part::tiles; ///< The one that a narrow gallery shows.
};

} // namespace whorl::ui
