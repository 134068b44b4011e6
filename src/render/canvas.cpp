#include "render/canvas.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::render {

Canvas::Canvas(Rect available, Vec2 box, Camera camera) : box_(box), camera_(camera) {
    const Vec2 fit = available.size / box;
    whole_.size = glm::max(glm::round(box * std::min(fit.x, fit.y)), 1.0) * camera.magnification;
    area_.size = glm::min(glm::floor(whole_.size), glm::max(glm::round(available.size), 1.0));
    area_.corner = glm::floor(available.centre() - area_.size / 2.0);
    const Vec2 margin = area_.size / whole_.size / 2.0;
    camera_.centre = glm::clamp(camera.centre, margin, 1.0 - margin);
    whole_.corner = area_.centre() - Vec2(camera_.centre.x, 1 - camera_.centre.y) * whole_.size;
}

Canvas::Canvas(Rect available, const Orbit& orbit, const live::SlicePlane& plane)
    : box_(plane.size()),
      area_{glm::floor(available.corner), glm::max(glm::round(available.size), 1.0)},
      whole_(area_) {
    perspective_ = {{orbit, plane.grid().extent(), area_.size}, plane};
}

double Canvas::scale() const {
    if (!perspective_) return whole_.size.y / box_.y;
    return whole_.size.y / perspective_->orbit_camera.visible_height;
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
    const Vec2 fraction = (window_point - whole_.corner) / whole_.size;
    if (!perspective_) return Vec2(fraction.x, 1 - fraction.y) * box_;
    const auto& [orbit_camera, plane] = *perspective_;
    const Vec3 ray = orbit_camera.ray({fraction.x, 1 - fraction.y});
    const double rise = height - plane.height_of(orbit_camera.eye);
    const double max_distance = 4 * glm::length(plane.grid().extent());
    const double distance = rise * ray[plane.axis()] > 0
                                ? std::min(rise / ray[plane.axis()], max_distance)
                                : max_distance;
    return glm::clamp(plane.point_in_plane(orbit_camera.eye + distance * ray), -box_, 2.0 * box_);
}

Vec2 Canvas::to_window(Vec2 world_point, double height) const {
    const Vec2 fraction = perspective_ ? perspective_->orbit_camera.project(
                                             perspective_->plane.point_in_box(world_point, height))
                                       : world_point / box_;
    return whole_.corner + Vec2(fraction.x, 1 - fraction.y) * whole_.size;
}

Camera Canvas::zoomed(double factor, Vec2 window_point) const {
    const double after = std::clamp(camera_.magnification * factor, 1.0, Camera::max_magnification);
    const Vec2 fixed = to_world(glm::clamp(window_point, area_.corner, area_.end())) / box_;
    // Zooming in and out again must return to the whole box, in spite of rounding.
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
