#pragma once

#include "base/function_ref.h"
#include "geometry/polyline.h"

#include <memory>
#include <span>
#include <vector>

namespace whorl {

class ContourDistance;
class Mesh;

/// The position of a body's centre, and its angle in radians anticlockwise.
struct Pose {
    Vec2 at{0, 0};
    double angle = 0;
    double z = 0; ///< Only a 3D scene reads it.

    [[nodiscard]] Vec2 to_world(Vec2 local) const;
    [[nodiscard]] Vec2 to_local(Vec2 world) const;
    [[nodiscard]] Pose displaced(Vec3 by, double turn) const {
        return {at + Vec2(by), angle + turn, z + by.z};
    }
    bool operator==(const Pose&) const = default;
};

/// The pose in which an obstacle starts.
[[nodiscard]] Pose pose_of(const Obstacle& obstacle);

/// The factor from the lengths of a mesh's file to those of the world.
[[nodiscard]] double mesh_scale(const Obstacle& obstacle);

/// Translates an obstacle, and rotates it by `degrees` anticlockwise.
[[nodiscard]] Obstacle moved(Obstacle obstacle, Vec2 by, double degrees);

/// The signed distance function (level set) of a valid obstacle: the distance to its surface,
/// negative inside. It works in the body's local frame, with the centre at the origin and no
/// rotation, so it stays the same while the body moves.
class SignedDistance {
public:
    explicit SignedDistance(const Obstacle& obstacle);

    /// The signed distance in 2D. Near a cut its magnitude may be too small, but never too large.
    [[nodiscard]] double distance(Vec2 local) const;
    /// The signed distance in 3D. The middle section of a sphere or a box is the 2D shape.
    [[nodiscard]] double distance_3d(Vec3 local) const;
    [[nodiscard]] double half_depth() const { return half_depth_; }
    /// The bounding box in world coordinates, ignoring cuts.
    [[nodiscard]] Bounds bounds(const Pose& pose) const;
    /// The mean width of a slender body, ignoring cuts.
    [[nodiscard]] double thickness() const;

    /// Two or more points. The body is everything within `radius` of this path, or else inside it
    /// if it is closed. For a picture, a text or a mesh it is only the convex hull.
    [[nodiscard]] std::span<const Vec2> path() const { return path_; }
    /// Calls `visit(from, to)` for each segment of the path, or of a picture's or text's contours.
    void for_segments(FunctionRef<void(Vec2, Vec2)> visit) const;
    /// Whether it is a whole circle or sphere about its centre, so that rotation leaves it the
    /// same.
    [[nodiscard]] bool is_round() const { return round_; }
    [[nodiscard]] double radius() const { return radius_; }
    /// Whether the body is the inside of its path, and not the points near it.
    [[nodiscard]] bool is_filled() const { return filled_; }
    [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }

    bool operator==(const SignedDistance& other) const;

private:
    [[nodiscard]] double distance_to_path(Vec2 local) const;

    Polyline path_;
    std::vector<Bounds> chunks_; ///< Bounding boxes of runs of segments, to skip distant ones.
    std::vector<Cut> cuts_;
    double radius_ = 0;
    double half_depth_ = 0;
    bool filled_ = false;
    bool round_ = false;
    std::shared_ptr<const ContourDistance> contours_; ///< Set only for a picture or a text.
    double unit_ = 0;                                 ///< The unit of length of those or the mesh.
    std::shared_ptr<const Mesh> mesh_;
};

} // namespace whorl
