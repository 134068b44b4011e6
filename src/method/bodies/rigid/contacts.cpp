#include "method/bodies/rigid/contacts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace whorl {

std::span<const Contact> ContactFinder::find(const RigidModel& model,
                                             std::span<const PartState> states, double margin) {
    contacts_.clear();
    find_extents(model, states, margin);
    for (const Extent& extent : extents_)
        if (const std::size_t k = extent.part; states[k].is_free())
            add_walls(model, states[k], k, margin + states[k].travel);
    for_overlaps(model, states, [&](const Extent& a, const Extent& b) {
        add_images(model, states, a, b, margin);
    });
    return contacts_;
}

void ContactFinder::for_near_bodies(const RigidModel& model, std::span<const PartState> states,
                                    FunctionRef<void(std::size_t)> visit) {
    find_extents(model, states, 0);
    for (const Extent& extent : extents_) {
        if (!states[extent.part].is_free()) continue;
        for (const BoxWall& wall : model.walls)
            if (glm::dot(wall.normal, extent.centre + model.size / 2.0) - wall.offset <
                glm::dot(glm::abs(wall.normal), extent.half))
                visit(extent.part);
    }
    for_overlaps(model, states,
                 [&](const Extent& a, const Extent& b) { visit(a.part), visit(b.part); });
}

void ContactFinder::find_extents(const RigidModel& model, std::span<const PartState> states,
                                 double margin) {
    extents_.clear();
    for (std::size_t k = 0; k < model.box(); ++k) {
        const PartState& state = states[k];
        if (!state.collides) continue;
        const auto [low, high] = state.frame.to_world(model.parts[k].shape->collider.bounds());
        const Vec2 centre = (low + high) / 2.0;
        const Vec2 half = (high - low) / 2.0 + state.travel + margin;
        const Vec2 from_middle = model.nearest_image(centre - model.size / 2.0);
        // A body that has left the box collides with nothing.
        const Vec2 outside = glm::abs(from_middle) - half - model.size / 2.0;
        if (!(outside.x < 0 && outside.y < 0)) continue;
        extents_.push_back({k, from_middle, half, from_middle + (state.frame.origin - centre)});
    }
}

/// Finds the pairs that can collide by sweep and prune, along an axis that is not periodic if there
/// is one.
void ContactFinder::for_overlaps(const RigidModel& model, std::span<const PartState> states,
                                 FunctionRef<void(const Extent&, const Extent&)> visit) {
    const int axis = model.periodic.x || (!model.periodic.y && model.size.y > model.size.x) ? 1 : 0;
    const auto start = [&](const Extent& e) { return e.centre[axis] - e.half[axis]; };
    std::ranges::sort(extents_, {}, [&](const Extent& e) { return std::tuple(start(e), e.part); });
    const Vec2 period =
        glm::mix(Vec2(std::numeric_limits<double>::infinity()), model.size, model.periodic);
    for (auto a = extents_.begin(); a != extents_.end(); ++a) {
        for (auto b = a + 1; b != extents_.end(); ++b) {
            if (!model.periodic[axis] && start(*b) > a->centre[axis] + a->half[axis]) break;
            const Vec2 apart = glm::abs(b->centre - a->centre);
            const Vec2 gap = glm::min(apart, period - apart) - a->half - b->half;
            if (gap.x >= 0 || gap.y >= 0) continue;
            if (!states[a->part].is_free() && !states[b->part].is_free()) continue;
            if (std::ranges::count(model.parts[a->part].hinged_to, b->part) > 0) continue;
            a->part < b->part ? visit(*a, *b) : visit(*b, *a);
        }
    }
}

void ContactFinder::add_walls(const RigidModel& model, const PartState& state, std::size_t part,
                              double margin) {
    const Collider& collider = model.parts[part].shape->collider;
    const ConvexPiece& hull = collider.hull();
    for (const BoxWall& wall : model.walls) {
        if (std::ranges::count(model.parts[part].overlapped_walls, wall.normal) > 0) continue;
        const double height = glm::dot(wall.normal, state.frame.origin) - wall.offset;
        if (height - collider.reach() - hull.radius > margin) continue;
        const std::size_t before = contacts_.size();
        bool is_behind = true;
        for (const Vec2 corner : hull.corners) {
            const Vec2 arm = state.frame.rotate(corner) - hull.radius * wall.normal;
            const double gap = height + glm::dot(wall.normal, arm);
            is_behind = is_behind && gap + 2 * hull.radius < -model.cell;
            if (gap < margin)
                contacts_.push_back({model.box(), part, {}, arm, wall.normal, gap, wall.velocity});
        }
        if (is_behind) contacts_.resize(before);
    }
}

void ContactFinder::add_images(const RigidModel& model, std::span<const PartState> states,
                               const Extent& a, const Extent& b, double margin) {
    const PartState& first = states[a.part];
    const PartState& second = states[b.part];
    // The range of images of `b` that reach `a`.
    constexpr double max_periods = 4;
    const Vec2 limit = Vec2(model.periodic) * max_periods;
    const Vec2 apart = (a.centre - b.centre) / model.size;
    const Vec2 reach = (a.half + b.half) / model.size;
    const glm::ivec2 low(glm::ceil(glm::clamp(apart - reach, -limit, limit)));
    const glm::ivec2 high(glm::floor(glm::clamp(apart + reach, -limit, limit)));
    const RigidFrame& frame = first.frame;
    for (int j = low.y; j <= high.y; ++j) {
        for (int i = low.x; i <= high.x; ++i) {
            const Vec2 offset = b.origin + Vec2(i, j) * model.size - a.origin;
            model.parts[a.part].shape->collider.find_contacts(
                model.parts[b.part].shape->collider,
                {frame.unrotate(offset), frame.unrotate(second.frame.x_axis)},
                margin + first.travel + second.travel, points_);
            for (const ContactPoint& found : points_) {
                const Vec2 point = frame.rotate(found.point);
                const Vec2 normal = frame.rotate(found.normal);
                contacts_.push_back({a.part, b.part, point - found.gap * normal, point - offset,
                                     normal, found.gap});
            }
        }
    }
}

} // namespace whorl
