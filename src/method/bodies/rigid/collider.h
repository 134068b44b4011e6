#pragma once

#include "geometry/convex_pieces.h"

#include <memory>
#include <optional>
#include <vector>

class b2DynamicTree;

namespace whorl {

/// A pose with the cosine and sine of its angle.
struct RigidFrame {
    Vec2 origin{0, 0};
    Vec2 x_axis{1, 0};

    [[nodiscard]] static RigidFrame of(const Pose& pose);
    [[nodiscard]] Vec2 rotate(Vec2 v) const { return x_axis * v.x + perpendicular(x_axis) * v.y; }
    [[nodiscard]] Vec2 unrotate(Vec2 v) const { return {glm::dot(x_axis, v), cross(x_axis, v)}; }
    [[nodiscard]] Vec2 to_world(Vec2 local) const { return origin + rotate(local); }
    [[nodiscard]] Vec2 to_local(Vec2 world) const { return unrotate(world - origin); }
    /// A box in world coordinates around one in local coordinates.
    [[nodiscard]] Bounds to_world(const Bounds& local) const;
    /// The frame in which the world's coordinates are local.
    [[nodiscard]] RigidFrame inverse() const { return {-unrotate(origin), unrotate({1, 0})}; }
};

/// A place where two shapes touch, or nearly do.
struct ContactPoint {
    Vec2 point{0, 0};  ///< On the second shape's surface.
    Vec2 normal{0, 1}; ///< The unit vector from the first shape toward the second.
    double gap = 0;    ///< Negative if they overlap.
};

/// The collision shape of an obstacle: convex pieces in a bounding volume hierarchy. Box2D finds
/// the contacts between pieces. It is immutable, so threads share it.
class Collider {
public:
    /// `cell` is the side of a grid cell, which sets all tolerances.
    Collider(SignedDistance sdf, double cell);
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;
    ~Collider();

    [[nodiscard]] bool is_empty() const { return pieces_.empty(); }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// The convex hull of all pieces. It may have any number of corners.
    [[nodiscard]] const ConvexPiece& hull() const { return hull_; }
    /// How far the surface can move, at most, when the body turns by a radian about its centre.
    [[nodiscard]] double reach() const { return reach_; }

    /// Sets `contacts` to those with a gap below `margin`. `frame` places `other` in this shape's
    /// coordinates, which the contacts have too.
    void find_contacts(const Collider& other, const RigidFrame& frame, double margin,
                       std::vector<ContactPoint>& contacts) const;

private:
    struct Pair;

    void for_pieces(const Bounds& box, double margin,
                    FunctionRef<void(const ConvexPiece&)> visit) const;
    [[nodiscard]] bool is_exposed(const ConvexPiece& piece, Vec2 point, Vec2 normal) const;
    [[nodiscard]] std::optional<ContactPoint> separating_face(const ConvexPiece& piece,
                                                              const ConvexPiece& other,
                                                              const RigidFrame& frame) const;
    [[nodiscard]] NearestPoint way_out(Vec2 point) const;

    SignedDistance sdf_;
    double cell_;
    std::vector<ConvexPiece> pieces_;
    std::unique_ptr<b2DynamicTree> tree_; ///< Only for several pieces. Its unit is the cell.
    ConvexPiece hull_;
    Bounds bounds_;
    double reach_ = 0;
    bool is_convex_ = false;
};

} // namespace whorl
