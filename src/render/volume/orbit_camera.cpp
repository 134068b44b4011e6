#include "render/volume/orbit_camera.h"

#include "geometry/polyline.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

constexpr double eye_distance = 2; ///< From the box's centre, in diagonals of the box.

/// The bounds of the box on the image plane, over a full orbit at one tilt.
Bounds projected_bounds(Vec3 box, double tilt) {
    const double radius = std::hypot(box.x, box.z) / 2;
    const double sine = std::sin(glm::radians(tilt));
    const double cosine = std::cos(glm::radians(tilt));
    Bounds all{{0, 0}, {0, 0}};
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const Vec2 on_circle = radius * Vec2(std::cos(glm::radians(1.0 * degrees)),
                                             std::sin(glm::radians(1.0 * degrees)));
        for (const double y : {-box.y / 2, box.y / 2}) {
            const Vec2 seen = Vec2(on_circle.x, y * cosine - on_circle.y * sine) /
                              (eye_distance * glm::length(box) - y * sine - on_circle.y * cosine);
            all = {glm::min(all.low, seen), glm::max(all.high, seen)};
        }
    }
    return all;
}

} // namespace

OrbitCamera::OrbitCamera(const Orbit& orbit, Vec3 box, Vec2 shape) {
    const double azimuth = glm::radians(orbit.turn);
    const double tilt = glm::radians(orbit.tilt);
    forward = -Vec3(std::sin(azimuth) * std::cos(tilt), std::sin(tilt),
                    std::cos(azimuth) * std::cos(tilt));
    right = {std::cos(azimuth), 0, -std::sin(azimuth)};
    up = glm::cross(right, forward);
    eye = box / 2.0 - eye_distance * glm::length(box) * forward;
    const auto [low, high] = projected_bounds(box, orbit.tilt);
    const Vec2 needed = 1.04 * (high - low) / shape;
    extent = shape * std::max(needed.x, needed.y) / orbit.zoom;
    visible_height = extent.y * eye_distance * glm::length(box);
    corner = ((low + high) / std::max(orbit.zoom, 1.0) - extent) / 2.0;
}

OrbitCamera OrbitCamera::cropped(const Bounds& part) const {
    OrbitCamera camera = *this;
    camera.corner += part.low * extent;
    camera.extent *= part.high - part.low;
    camera.visible_height *= part.high.y - part.low.y;
    return camera;
}

OrbitCamera OrbitCamera::of(const DisplaySettings& display, Vec3 box, Vec2 pixels) {
    if (!display.crop) return {display.orbit, box, pixels};
    return OrbitCamera(display.orbit, box, shape_in_orbit(box)).cropped(*display.crop);
}

Vec2 OrbitCamera::project(Vec3 position) const {
    const Vec3 offset = position - eye;
    const double depth = std::max(glm::dot(offset, forward), 1e-3 * glm::length(offset));
    return (Vec2(glm::dot(offset, right), glm::dot(offset, up)) / depth - corner) / extent;
}

Vec3 OrbitCamera::ray(Vec2 point) const {
    const Vec2 seen = corner + point * extent;
    return glm::normalize(forward + seen.x * right + seen.y * up);
}

Vec2 shape_in_orbit(Vec3 box) {
    const auto [low, high] = projected_bounds(box, Orbit{}.tilt);
    return high - low;
}

} // namespace whorl::render
