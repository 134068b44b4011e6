#include "render/lens.h"

#include "geometry/figure.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

constexpr double eye_distance = 2; ///< From the middle, in diagonals of the box.

/// What the box sweeps out in a whole turn, at a distance of 1 before the eye.
Bounds swept_by(Vec3 box, double tilt) {
    const double radius = std::hypot(box.x, box.z) / 2;
    const double sine = std::sin(glm::radians(tilt));
    const double cosine = std::cos(glm::radians(tilt));
    Bounds all{{0, 0}, {0, 0}};
    for (int degrees = 0; degrees < 360; degrees += 10) {
        const Vec2 round = radius * Vec2(std::cos(glm::radians(1.0 * degrees)),
                                         std::sin(glm::radians(1.0 * degrees)));
        for (const double y : {-box.y / 2, box.y / 2}) {
            const Vec2 seen = Vec2(round.x, y * cosine - round.y * sine) /
                              (eye_distance * glm::length(box) - y * sine - round.y * cosine);
            all = {glm::min(all.low, seen), glm::max(all.high, seen)};
        }
    }
    return all;
}

} // namespace

Lens::Lens(const Orbit& orbit, Vec3 box, Vec2 shape) {
    const double turn = glm::radians(orbit.turn);
    const double tilt = glm::radians(orbit.tilt);
    forward =
        -Vec3(std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt));
    right = {std::cos(turn), 0, -std::sin(turn)};
    up = glm::cross(right, forward);
    eye = box / 2.0 - eye_distance * glm::length(box) * forward;
    const auto [low, high] = swept_by(box, orbit.tilt);
    const Vec2 needed = 1.04 * (high - low) / shape;
    spread = shape * std::max(needed.x, needed.y) / orbit.zoom;
    height_seen = spread.y * eye_distance * glm::length(box);
    corner = ((low + high) / std::max(orbit.zoom, 1.0) - spread) / 2.0;
}

Vec2 Lens::project(Vec3 place) const {
    const Vec3 way = place - eye;
    const double depth = std::max(glm::dot(way, forward), 1e-3 * glm::length(way));
    return (Vec2(glm::dot(way, right), glm::dot(way, up)) / depth - corner) / spread;
}

Vec3 Lens::ray(Vec2 share) const {
    const Vec2 seen = corner + share * spread;
    return glm::normalize(forward + seen.x * right + seen.y * up);
}

Vec2 shape_in_orbit(Vec3 box) {
    const auto [low, high] = swept_by(box, Orbit{}.tilt);
    return high - low;
}

} // namespace whorl::render
