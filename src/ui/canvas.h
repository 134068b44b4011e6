#pragma once

#include "gl/texture.h"
#include "whorl/scene.h"

namespace whorl::ui {

/// Where the box lies in the window. The pointer and ImGui use window coordinates, from the top
/// left; GL uses pixels, from the bottom left. Only `viewport` knows that the two can differ.
class Canvas {
public:
    /// Fits `box` in the middle of `room`, the part of the window left of the panel.
    Canvas(Vec2 room, Vec2 box);

    [[nodiscard]] Vec2 corner() const { return corner_; }
    [[nodiscard]] Vec2 size() const { return size_; }
    [[nodiscard]] Vec2 room() const { return room_; }

    /// In the room, though perhaps beside the box.
    [[nodiscard]] bool in_room(Vec2 window_point) const;
    [[nodiscard]] bool in_box(Vec2 window_point) const;
    [[nodiscard]] Vec2 to_world(Vec2 window_point) const;
    [[nodiscard]] gl::Viewport viewport(Vec2 window_size, Vec2 size_in_pixels) const;

private:
    Vec2 room_;
    Vec2 box_;
    Vec2 size_;
    Vec2 corner_;
};

} // namespace whorl::ui
