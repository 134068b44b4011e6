#include "ui/canvas.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {

bool Rect::contains(Vec2 point) const {
    return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
}

Canvas::Canvas(Rect room, Vec2 box) : box_(box) {
    const Vec2 fit = room.size / box;
    area_.size = glm::max(glm::round(box * std::min(fit.x, fit.y)), 1.0);
    area_.corner = glm::floor(room.centre() - area_.size / 2.0);
}

Vec2 Canvas::to_world(Vec2 window_point) const {
    const Vec2 share = (window_point - area_.corner) / area_.size;
    return Vec2(share.x, 1 - share.y) * box_;
}

gl::Viewport viewport(const Rect& area, Vec2 window_size, Vec2 size_in_pixels) {
    const Vec2 density = size_in_pixels / window_size;
    const Vec2 bottom_left(area.corner.x, window_size.y - area.end().y);
    return {glm::round(bottom_left * density), glm::max(glm::round(area.size * density), 1.0)};
}

} // namespace whorl::ui
