#pragma once

#include "gl/texture.h"
#include "ui/workbench.h"

#include <map>
#include <optional>
#include <string>

namespace whorl::ui {

/// The scenes to choose from: those with thumbnails, and then lists of the others.
class Gallery {
public:
    /// Once a frame. It is a menu, which is open while `Workbench::gallery_shown`.
    void draw(Workbench& bench);

    static constexpr float strip_height = 44; ///< Points.
    /// A line of the panel: a few scenes as pictures, and one of many that opens the menu.
    void draw_strip(Workbench& bench);

private:
    /// Null if it has none.
    [[nodiscard]] const gl::Texture* thumbnail(const std::string& id);
    /// Returns the scene that was picked.
    [[nodiscard]] std::optional<std::size_t> contents(const Workbench& bench);

    std::map<std::string, std::optional<gl::Texture>> thumbnails_;
    bool open_ = false;
};

} // namespace whorl::ui
