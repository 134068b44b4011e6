#include "ui/canvas.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {
namespace {

bool inside(Vec2 point, Vec2 size) {
    return point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y;
}

} // namespace

Canvas::Canvas(Vec2 room, Vec2 box)
    : room_(room), box_(box),
      size_(glm::max(glm::round(box * std::min(room.x / box.x, room.y / box.y)), 1.0)),
      corner_(glm::floor((room - size_) / 2.0)) {}

bool Canvas::in_room(Vec2 window_point) const {
    return inside(window_point, room_);
}

bool Canvas::in_box(Vec2 window_point) const {
    return inside(window_point - corner_, size_);
}

Vec2 Canvas::to_world(Vec2 window_point) const {
    const Vec2 share = (window_point - corner_) / size_;
    return Vec2(share.x, 1 - share.y) * box_;
}

gl::Viewport Canvas::viewport(Vec2 window_size, Vec2 size_in_pixels) const {
    const Vec2 density = size_in_pixels / window_size;
    const Vec2 bottom_left(corner_.x, window_size.y - corner_.y - size_.y);
    return {glm::round(bottom_left * density), glm::max(glm::round(size_ * density), 1.0)};
}

} // namespace whorl::ui
