#pragma once

#include "method/bodies/rigid/rigid_model.h"

#include <span>
#include <vector>

namespace whorl {

/// A place where two parts touch, or may soon. `a` is the box for a contact with one of its walls.
struct Contact {
    std::size_t a = 0;
    std::size_t b = 0;
    Vec2 arm_a{0, 0}; ///< From the centre of `a` to the point on its surface.
    Vec2 arm_b{0, 0};
    Vec2 normal{0, 1}; ///< The unit vector from `a` toward `b`.
    double gap = 0;    ///< Negative if they overlap.
    Vec2 wall_velocity{0, 0};
};

/// Finds the contacts of free bodies with other bodies, their periodic images and the walls.
class ContactFinder {
public:
    /// All contacts whose gap is below `margin` plus the `travel` of both parts. They are valid
    /// until the next call.
    [[nodiscard]] std::span<const Contact> find(const RigidModel& model,
                                                std::span<const PartState> states, double margin);
    /// Calls `visit`, perhaps repeatedly, with each body that may meet something in its `travel`.
    void for_near_bodies(const RigidModel& model, std::span<const PartState> states,
                         FunctionRef<void(std::size_t)> visit);

private:
    /// A body's bounding box, widened by its travel and moved by whole periods into the box.
    struct Extent {
        std::size_t part;
        Vec2 centre; ///< From the middle of the box.
        Vec2 half;
        Vec2 origin; ///< The body's centre, moved likewise.
    };

    void find_extents(const RigidModel& model, std::span<const PartState> states, double margin);
    void for_overlaps(const RigidModel& model, std::span<const PartState> states,
                      FunctionRef<void(const Extent&, const Extent&)> visit);
    void add_walls(const RigidModel& model, const PartState& state, std::size_t part,
                   double margin);
    void add_images(const RigidModel& model, std::span<const PartState> states, const Extent& a,
                    const Extent& b, double margin);

    std::vector<Extent> extents_;
    std::vector<ContactPoint> points_; ///< Of one pair.
    std::vector<Contact> contacts_;
};

} // namespace whorl
