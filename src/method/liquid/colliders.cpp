#include "method/liquid/colliders.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::liquid {
namespace {

/// A particle comes no nearer to a surface than this, unless it is nearer already.
constexpr double particle_radius = 0.15;
constexpr double min_clearance = 0.02;
constexpr double min_step = 0.12;
constexpr int max_steps = 64;

bool overlaps(const Bounds& bounds, Vec2 a, Vec2 b) {
    return all(lessThan(glm::min(a, b), bounds.high)) &&
           all(greaterThan(glm::max(a, b), bounds.low));
}

} // namespace

Colliders::Frame Colliders::frame_of(const Body& body) const {
    const Pose& pose = body.motion.pose;
    return {pose.at / h_, {std::cos(pose.angle), std::sin(pose.angle)}};
}

void Colliders::begin(const std::optional<Solids>& solids, std::span<const Body> bodies) {
    bodies_.clear();
    travel_ = 0;
    if (!solids) return;
    const Grid& grid = solids->geometry.grid();
    h_ = grid.h;
    periods_ = Vec2(solids->geometry.boundary().periodic_axes()) * Vec2(grid.counts());
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        const double margin = solids->margin(k) / h_;
        const auto [low, high] = solids->shape(k).bounds({});
        const Frame frame = frame_of(bodies[k]);
        bodies_.push_back({&solids->shape(k),
                           margin,
                           {low / h_ - (margin + 1), high / h_ + (margin + 1)},
                           frame,
                           frame});
    }
}

void Colliders::end(std::span<const Body> bodies) {
    for (std::size_t k = 0; k < bodies_.size(); ++k) {
        Collider& body = bodies_[k];
        body.after = frame_of(bodies[k]);
        if (body.shape->is_round()) body.before.axis = body.after.axis;
        const double reach = glm::length(glm::max(-body.bounds.low, body.bounds.high));
        const double moved = glm::length(arm(body.before, body.after.centre)) +
                             reach * glm::distance(body.before.axis, body.after.axis);
        travel_ = std::max(travel_, static_cast<float>(moved));
    }
}

Vec2 Colliders::arm(const Frame& frame, Vec2 at) const {
    Vec2 vector = at - frame.centre;
    for (const int axis : {0, 1})
        if (periods_[axis] > 0) vector[axis] = std::remainder(vector[axis], periods_[axis]);
    return vector;
}

Vec2 Colliders::normal(const Collider& body, Vec2 local, double here) const {
    constexpr double step = 1e-3;
    const Vec2 rise(distance(body, local + Vec2(step, 0)) - here,
                    distance(body, local + Vec2(0, step)) - here);
    const double length = glm::length(rise);
    return length > 0 ? rise / length : Vec2(0, 1);
}

Vec2 Colliders::slide(const Collider& body, Vec2 from, Vec2 to) const {
    double left = glm::distance(from, to);
    double gap = distance(body, from);
    const double kept = std::clamp(gap, min_clearance, particle_radius);
    if (gap >= left + kept) return to;
    if (gap > 0 && gap + distance(body, to) >= left + 2 * kept) return to;
    const Vec2 direction = left > 0 ? (to - from) / left : Vec2(0);
    Vec2 at = from;
    for (int count = 0; count < max_steps && (count == 0 || left > 0); ++count) {
        const double step = std::min(left, std::max(gap, min_step));
        at += step * direction, left -= step;
        gap = distance(body, at);
        if (gap < kept) at += (kept - gap) * normal(body, at, gap), gap = kept;
    }
    return at;
}

glm::vec2 Colliders::trace(glm::vec2 from, glm::vec2 to) const {
    Vec2 end = to;
    for (const Collider& body : bodies_) {
        // Both ends refer to the same periodic image.
        const Vec2 start = arm(body.after, from);
        const Vec2 a = body.before.to_local(start + arm(body.before, body.after.centre));
        const Vec2 b = body.after.to_local(start + (end - Vec2(from)));
        if (overlaps(body.bounds, a, b)) end += body.after.to_world(slide(body, a, b) - b);
    }
    return end;
}

float Colliders::distance(glm::vec2 at) const {
    double least = 1;
    for (const Collider& body : bodies_)
        if (const Vec2 local = body.after.to_local(arm(body.after, at));
            overlaps(body.bounds, local, local))
            least = std::min(least, distance(body, local));
    return static_cast<float>(least);
}

glm::vec2 Colliders::pushed_out(glm::vec2 at, float clearance) const {
    Vec2 end = at;
    for (const Collider& body : bodies_) {
        const Vec2 local = body.after.to_local(arm(body.after, end));
        if (!overlaps(body.bounds, local, local)) continue;
        if (const double gap = distance(body, local); gap < clearance)
            end += body.after.to_world((clearance - gap) * normal(body, local, gap));
    }
    return end;
}

bool Colliders::crosses_wall(glm::vec2 from, glm::vec2 to, const Scene& scene) const {
    constexpr double min_depth = 0.5; // A wall is at least three times as thick.
    const int samples = 1 + static_cast<int>(4 * glm::distance(from, to));
    for (std::size_t k = 0; k < bodies_.size(); ++k) {
        const Collider& body = bodies_[k];
        if (scene.obstacles[k].density && body.margin == 0) continue;
        for (int i = 1; i <= samples; ++i) {
            const Vec2 at = glm::mix(Vec2(from), Vec2(to), static_cast<double>(i) / samples);
            if (distance(body, body.after.to_local(arm(body.after, at))) < -min_depth) return true;
        }
    }
    return false;
}

} // namespace whorl::liquid
