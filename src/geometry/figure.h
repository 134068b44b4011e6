#pragma once

#include "base/function_ref.h"
#include "geometry/paths.h"

#include <memory>
#include <span>
#include <vector>

namespace whorl {

class Silhouette;

/// Where a body is, and how far it is turned: radians anticlockwise.
struct Pose {
    Vec2 at{0, 0};
    double turn = 0;
    double z = 0; ///< Only a 3D scene reads it.

    [[nodiscard]] Vec2 to_world(Vec2 local) const;
    [[nodiscard]] Vec2 to_local(Vec2 world) const;
    bool operator==(const Pose&) const = default;
};

/// Where its velocity and its spin have taken an obstacle by `time`.
[[nodiscard]] Pose pose_of(const Obstacle& obstacle, double time);

/// `obstacle`, shifted and turned by some degrees anticlockwise.
[[nodiscard]] Obstacle moved(Obstacle obstacle, Vec2 by, double turn);

/// The shape of a valid obstacle, about its centre and before it is turned.
class Figure {
public:
    explicit Figure(const Obstacle& obstacle);

    /// To the surface; negative inside. Past a cut it may be too short, but never too long.
    [[nodiscard]] double distance(Vec2 local) const;
    /// The same for a sphere or a box in 3D, whose middle section is the flat figure.
    [[nodiscard]] double solid_distance(Vec3 local) const;
    [[nodiscard]] double half_depth() const { return half_depth_; }
    /// In the world, cuts left aside.
    [[nodiscard]] Bounds bounds(const Pose& pose) const;
    /// Its mean width, if it is long; cuts left aside.
    [[nodiscard]] double thickness() const;

    /// The body is all within `radius` of this path, or in what a closed one encloses. It has two
    /// points or more. Of a picture or a text, it is only the convex hull.
    [[nodiscard]] std::span<const Vec2> path() const { return path_; }
    /// Calls `visit(from, to)` for each segment of the path, or of the true outline of a picture or
    /// a text.
    void for_segments(FunctionRef<void(Vec2, Vec2)> visit) const;
    [[nodiscard]] double radius() const { return radius_; }
    [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }

    bool operator==(const Figure& other) const;

private:
    [[nodiscard]] double distance_to_path(Vec2 local) const;

    Polyline path_;
    std::vector<Bounds> chunks_; ///< Around a few segments each, to skip the far ones.
    std::vector<Cut> cuts_;
    double radius_ = 0;
    double half_depth_ = 0;
    bool filled_ = false;
    std::shared_ptr<const Silhouette> silhouette_; ///< Of a picture or a text.
    double pixel_ = 0;                             ///< The silhouette's unit of length.
};

} // namespace whorl
