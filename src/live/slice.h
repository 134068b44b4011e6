#pragma once

#include "base/grid.h"
#include "geometry/signed_distance.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"

#include <optional>
#include <vector>

namespace whorl::live {

/// Where a 3D scene is cut: across an axis, at a fraction of the box's extent along that axis.
struct Slice {
    int axis = 2;
    double fraction = 0.5;

    bool operator==(const Slice&) const = default;
};

/// The plane of a slice, with 2D coordinates of its own, so that the 2D views and tools work in it.
/// It is seen from the high end of its axis, which makes right, up and that axis right-handed:
/// (−z, y, x), (x, −z, y) or (x, y, z). A height is a distance from the plane toward the viewer.
class SlicePlane {
public:
    SlicePlane(Slice slice, const Grid& grid) : slice_(slice), grid_(grid) {}

    [[nodiscard]] int axis() const { return slice_.axis; }
    /// Returns the axis of the box that runs along the plane's x (0) or y (1).
    [[nodiscard]] int box_axis(int own) const { return own == axis() ? 2 : own; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Vec2 size() const;

    [[nodiscard]] Vec3 point_in_box(Vec2 at, double height = 0) const;
    [[nodiscard]] Vec3 vector_in_box(Vec2 vector, double height = 0) const;
    [[nodiscard]] Vec2 point_in_plane(Vec3 at) const {
        return vector_in_plane(at - point_in_box({0, 0}));
    }
    [[nodiscard]] Vec2 vector_in_plane(Vec3 vector) const;
    [[nodiscard]] double height_of(Vec3 at) const { return (at - point_in_box({0, 0}))[axis()]; }

    /// Returns the box's field that supplies a quantity of the plane, whose w is along its normal.
    [[nodiscard]] Quantity source_of(Quantity quantity) const;
    /// Copies the layer of that field in which the plane lies into `values`, and returns a view.
    [[nodiscard]] FieldView extract(Quantity quantity, FieldView source,
                                    std::vector<float>& values) const;
    [[nodiscard]] Scene::Edges edges_of(const Scene& scene) const;
    /// Returns the cross-section of a body as a 2D obstacle at rest, if there is one.
    [[nodiscard]] std::optional<Obstacle> section(const Obstacle& solid, const Pose& pose) const;

private:
    [[nodiscard]] std::optional<Obstacle> mesh_section(const Obstacle& solid,
                                                       const Pose& pose) const;

    Slice slice_;
    Grid grid_;
};

[[nodiscard]] Pose current_pose(const BodyReadout& body);

} // namespace whorl::live
