#pragma once

#include "grid/boundary.h"
#include "method/bodies/body.h"

#include <glm/geometric.hpp>

#include <span>
#include <vector>

namespace whorl {

/// An obstacle's true shape, as the carried scalars see it.
struct BodyShape {
    BodyShape(const Obstacle& obstacle, bool is_3d);

    SignedDistance sdf;
    bool is_round = false; ///< It is a whole circle or sphere, so its angle has no effect.
    double thickness = 0;  ///< No wall of it is thinner. It is zero where that is not known.

    bool operator==(const BodyShape&) const = default;
};

[[nodiscard]] std::vector<BodyShape> shapes_of(std::span<const Obstacle> obstacles, bool is_3d);

/// The distance from the centre of a cell to its corners, in cells.
[[nodiscard]] inline double half_diagonal(const Grid& grid) {
    return grid.is_3d() ? 0.8661 : 0.7072;
}

/// One periodic image of a body at the end of an interval, and its motion over that interval. All
/// lengths are in cells of a scalar's grid. In 2D every point has z = 0.5.
struct BodyImage {
    [[nodiscard]] double distance(Vec3 at) const {
        return radius > 0 ? glm::length(at - centre) - radius : distance_to_shape(at);
    }
    /// The unit normal of the nearest surface, toward the fluid.
    [[nodiscard]] Vec3 normal(Vec3 at) const;
    /// Whether `at` is within `reach` of the bounding box.
    [[nodiscard]] bool is_near(Vec3 at, double reach) const {
        return at.x > low.x - reach && at.x < high.x + reach && at.y > low.y - reach &&
               at.y < high.y + reach && at.z > low.z - reach && at.z < high.z + reach;
    }
    /// Moves `at` along the normal until its distance is `least`. Returns whether it had to.
    bool push_out(Vec3& at, double least) const;

    [[nodiscard]] Vec3 velocity_at(Vec3 at) const {
        return velocity + spin * Vec3(centre.y - at.y, at.x - centre.x, 0);
    }
    /// Where a point that is fixed to the body was, the fraction `ago` of the interval earlier.
    [[nodiscard]] Vec3 earlier(Vec3 at, double ago) const {
        return (turn == 0 ? at : turned(at, -ago * turn)) - ago * shift;
    }
    /// The inverse of `earlier`.
    [[nodiscard]] Vec3 later(Vec3 at, double ago) const {
        return turn == 0 ? at + ago * shift : turned(at + ago * shift, ago * turn);
    }
    [[nodiscard]] bool moves() const { return shift != Vec3(0) || turn != 0; }

    const SignedDistance* sdf = nullptr;
    double h = 1;
    bool is_3d = false;
    double radius = 0; ///< It is zero unless the body is round.
    double thickness = 0;
    /// A cell has a value of its own only if its centre is farther from the surface than this. Two
    /// such cells that touch, even by a corner, are never on opposite sides of the body. It is
    /// negative for a thick body, all of whose cut cells have values.
    double clearance = 0;
    Vec3 centre{0};
    Vec2 x_axis{1, 0};
    Vec3 low{0};
    Vec3 high{0};

    Vec3 shift{0};
    double turn = 0;
    Vec3 velocity{0}; ///< In cells a second.
    double spin = 0;
    double sweep = 0; ///< No point of it has moved farther.
    double band = 0;  ///< The half-width of the band, apart from what the body has swept.

private:
    [[nodiscard]] double distance_to_shape(Vec3 at) const;
    [[nodiscard]] Vec3 turned(Vec3 at, double angle) const;
};

/// The motion of the bodies over an interval. With only `to`, they are at rest there.
struct BodySweep {
    std::span<const Pose> to;
    std::span<const Pose> from{};
    std::span<const Body> bodies{}; ///< They give the velocities.
    double dt = 0;
    /// The longest straight backtrace of the scheme, in cells, or zero if it follows the flow.
    double backtrace = 0;
};

/// All the images of the bodies that are in or near the box.
class BodyImages {
public:
    /// `scale` is how many times finer `grid` is than the flow's. The images point into `shapes`.
    void place(const Grid& grid, const Boundary& boundary, int scale,
               std::span<const BodyShape> shapes, const BodySweep& sweep);

    [[nodiscard]] int size() const { return static_cast<int>(images_.size()); }
    [[nodiscard]] const BodyImage& operator[](int index) const { return images_[index]; }
    /// The images that the fluid in the band of this one can meet. The list includes itself.
    [[nodiscard]] std::span<const int> nearby(int index) const {
        return std::span(near_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    void add_periodic_images(const BodyImage& body, const Grid& grid, const Boundary& boundary);
    void find_neighbours();

    std::vector<BodyImage> images_;
    std::vector<int> near_;
    std::vector<std::size_t> starts_;
};

} // namespace whorl
