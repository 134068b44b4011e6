#pragma once

#include "method/bodies/solids.h"

#include <optional>
#include <vector>

namespace whorl::liquid {

/// Keeps particles out of the obstacles, by their exact signed distances. A particle is traced in
/// each body's own frame, and in steps that are no longer than its distance from the surface, so it
/// passes through no wall, however thin or fast that is. All lengths are in cells.
class Colliders {
public:
    /// Takes the bodies as they are now, before they move.
    void begin(const std::optional<Solids>& solids, std::span<const Body> bodies);
    /// Takes them as they are after they have moved.
    void end(std::span<const Body> bodies);

    /// A bound of how far any point of a body has moved.
    [[nodiscard]] float travel() const { return travel_; }

    /// Where a particle ends that sets out from `from` toward `to`, and slides along what it meets.
    [[nodiscard]] glm::vec2 trace(glm::vec2 from, glm::vec2 to) const;
    /// The distance to the nearest body, or some value of 1 or more if that is further away.
    [[nodiscard]] float distance(glm::vec2 at) const;
    /// Whether the straight path between two points crosses a body that is thin or is not free.
    [[nodiscard]] bool crosses_wall(glm::vec2 from, glm::vec2 to, const Scene& scene) const;
    /// Moves a point out of the bodies, until it is `clearance` from them.
    [[nodiscard]] glm::vec2 pushed_out(glm::vec2 at, float clearance) const;

private:
    struct Frame {
        Vec2 centre;
        Vec2 axis; ///< The cosine and the sine of the angle.

        [[nodiscard]] Vec2 to_local(Vec2 arm) const {
            return {axis.x * arm.x + axis.y * arm.y, axis.x * arm.y - axis.y * arm.x};
        }
        [[nodiscard]] Vec2 to_world(Vec2 local) const {
            return {axis.x * local.x - axis.y * local.y, axis.x * local.y + axis.y * local.x};
        }
    };
    struct Collider {
        const SignedDistance* shape;
        double margin;
        Bounds bounds; ///< In its own frame, with a cell to spare.
        Frame before;
        Frame after;
    };

    [[nodiscard]] Frame frame_of(const Body& body) const;
    /// The vector from a frame's centre, or its nearest periodic image, to `at`.
    [[nodiscard]] Vec2 arm(const Frame& frame, Vec2 at) const;
    [[nodiscard]] double distance(const Collider& body, Vec2 local) const {
        return body.shape->distance(local * h_) / h_ - body.margin;
    }
    [[nodiscard]] Vec2 normal(const Collider& body, Vec2 local, double here) const;
    [[nodiscard]] Vec2 slide(const Collider& body, Vec2 from, Vec2 to) const;

    std::vector<Collider> bodies_;
    double h_ = 1;
    Vec2 periods_{0}; ///< Zero along an axis that is not periodic.
    float travel_ = 0;
};

} // namespace whorl::liquid
