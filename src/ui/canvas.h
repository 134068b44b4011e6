#pragma once

#include "gl/texture.h"
#include "whorl/scene.h"

namespace whorl::ui {

/// A rectangle of the window.
struct Rect {
    Vec2 corner{0, 0};
    Vec2 size{0, 0};

    [[nodiscard]] Vec2 end() const { return corner + size; }
    [[nodiscard]] Vec2 centre() const { return corner + size / 2.0; }
    [[nodiscard]] bool contains(Vec2 point) const;
};

/// Where the box lies in the window. The pointer and ImGui use window coordinates, from the top
/// left; GL uses pixels, from the bottom left. Only `viewport` knows that the two can differ.
class Canvas {
public:
    /// Fits `box` in the middle of `room`.
    Canvas(Rect room, Vec2 box);

    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] Vec2 to_world(Vec2 window_point) const;

private:
    Vec2 box_;
    Rect area_;
};

[[nodiscard]] gl::Viewport viewport(const Rect& area, Vec2 window_size, Vec2 size_in_pixels);

} // namespace whorl::ui
