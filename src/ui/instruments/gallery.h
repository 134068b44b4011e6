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

private:
    /// Null if it has none.
    [[nodiscard]] const gl::Texture* thumbnail(const SceneChoice& choice);
    /// Returns the scene that was picked.
    [[nodiscard]] std::optional<std::size_t> contents(const Workbench& bench);

    std::map<std::string, std::optional<gl::Texture>> thumbnails_;
    bool open_ = false;
};

} // namespace whorl::ui
