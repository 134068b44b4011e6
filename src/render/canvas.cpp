#include "render/canvas.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::render {

bool Rect::contains(Vec2 point) const {
    return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
}

Canvas::Canvas(Rect room, Vec2 box, Camera camera) : box_(box), camera_(camera) {
    const Vec2 fit = room.size / box;
    whole_.size = glm::max(glm::round(box * std::min(fit.x, fit.y)), 1.0) * camera.magnification;
    area_.size = glm::min(glm::floor(whole_.size), glm::max(glm::round(room.size), 1.0));
    area_.corner = glm::floor(room.centre() - area_.size / 2.0);
    const Vec2 margin = area_.size / whole_.size / 2.0;
    camera_.centre = glm::clamp(camera.centre, margin, 1.0 - margin);
    whole_.corner = area_.centre() - Vec2(camera_.centre.x, 1 - camera_.centre.y) * whole_.size;
}

Canvas::Canvas(Rect room, const Orbit& orbit, const live::SlicePlane& plane)
    : box_(plane.size()), area_{glm::floor(room.corner), glm::max(glm::round(room.size), 1.0)},
      whole_(area_) {
    perspective_ = {{orbit, plane.grid().extent(), area_.size}, plane};
}

double Canvas::scale() const {
    if (!perspective_) return whole_.size.y / box_.y;
    return whole_.size.y / perspective_->lens.visible_height;
}

bool Canvas::is_on_world(Vec2 window_point, double margin) const {
    const Vec2 at = to_world(window_point);
    return glm::distance(at, glm::clamp(at, Vec2(0, 0), box_)) <= margin;
}

Bounds Canvas::visible() const {
    if (perspective_) return {{0, 0}, box_};
    const auto corner = [&](double x, double y) {
        return glm::clamp(to_world({x, y}), Vec2(0, 0), box_);
    };
    return {corner(area_.corner.x, area_.end().y), corner(area_.end().x, area_.corner.y)};
}

Vec2 Canvas::to_world(Vec2 window_point, double height) const {
    const Vec2 share = (window_point - whole_.corner) / whole_.size;
    if (!perspective_) return Vec2(share.x, 1 - share.y) * box_;
    const auto& [lens, plane] = *perspective_;
    const Vec3 ray = lens.ray({share.x, 1 - share.y});
    const double drop = height - plane.height_of(lens.eye);
    const double furthest = 4 * glm::length(plane.grid().extent());
    const double run =
        drop * ray[plane.axis()] > 0 ? std::min(drop / ray[plane.axis()], furthest) : furthest;
    return glm::clamp(plane.point_in_plane(lens.eye + run * ray), -box_, 2.0 * box_);
}

Vec2 Canvas::to_window(Vec2 world_point, double height) const {
    const Vec2 share =
        perspective_
            ? perspective_->lens.project(perspective_->plane.point_in_box(world_point, height))
            : world_point / box_;
    return whole_.corner + Vec2(share.x, 1 - share.y) * whole_.size;
}

Camera Canvas::zoomed(double factor, Vec2 window_point) const {
    const double after = std::clamp(camera_.magnification * factor, 1.0, Camera::closest);
    const Vec2 fixed = to_world(glm::clamp(window_point, area_.corner, area_.end())) / box_;
    // Rounding must not leave a zoom in and out again a hair short of the whole box.
    if (after < 1.001) return {};
    return {after, fixed + (camera_.centre - fixed) * (camera_.magnification / after)};
}

Camera Canvas::panned(Vec2 shift) const {
    return {camera_.magnification, camera_.centre + Vec2(-shift.x, shift.y) / whole_.size};
}

gl::Viewport viewport_of(const Rect& area, Vec2 window_size, Vec2 size_in_pixels) {
    const Vec2 density = size_in_pixels / window_size;
    const Vec2 bottom_left(area.corner.x, window_size.y - area.end().y);
    return {glm::round(bottom_left * density), glm::max(glm::round(area.size * density), 1.0)};
}

} // namespace whorl::render
