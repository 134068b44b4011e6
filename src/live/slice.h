#pragma once

#include "base/grid.h"
#include "geometry/signed_distance.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"

#include <optional>
#include <vector>

namespace whorl::live {

/// Where a 3D scene is cut: across an axis, at a share of the box.
struct Slice {
    int axis = 2;
    double share = 0.5;

    bool operator==(const Slice&) const = default;
};

/// A slice of a box, as a 2D world of its own. It is seen from the high end of its axis, so right,
/// up and that axis are right-handed: (−z, y, x), (x, −z, y) or (x, y, z).
class Sheet {
public:
    Sheet(Slice slice, const Grid& grid) : slice_(slice), grid_(grid) {}

    [[nodiscard]] int axis() const { return slice_.axis; }
    /// The axis of the box that runs along its own x (0) or y (1).
    [[nodiscard]] int along(int own) const { return own == axis() ? 2 : own; }
    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Vec2 size() const;

    /// `height` is how far a place or a vector stands out of it, toward the viewer.
    [[nodiscard]] Vec3 place(Vec2 at, double height = 0) const;
    [[nodiscard]] Vec3 vector(Vec2 way, double height = 0) const;
    [[nodiscard]] Vec2 flat_place(Vec3 at) const { return flat_vector(at - place({0, 0})); }
    [[nodiscard]] Vec2 flat_vector(Vec3 way) const;
    [[nodiscard]] double height_of(Vec3 at) const { return (at - place({0, 0}))[axis()]; }

    /// The field of the box that its own `quantity` comes from. Its `centred_w` stands out of it.
    [[nodiscard]] Quantity source_of(Quantity quantity) const;
    /// Its own `quantity`, kept in `values`: the layer of that source's cells that it lies in.
    [[nodiscard]] FieldView cut(Quantity quantity, FieldView source,
                                std::vector<float>& values) const;
    [[nodiscard]] Scene::Edges edges_of(const Scene& scene) const;
    /// What it cuts from a sphere or a box, as a 2D obstacle at rest. None if it misses.
    [[nodiscard]] std::optional<Obstacle> section(const Obstacle& solid, const Pose& pose) const;

private:
    Slice slice_;
    Grid grid_;
};

[[nodiscard]] Pose pose_now(const BodyReadout& body);

} // namespace whorl::live
