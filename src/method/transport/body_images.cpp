#include "method/transport/body_images.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

constexpr double max_images_each_way = 4;
/// A body that goes farther in one interval is taken to have been put there.
constexpr double max_swept_cells = 256;

double least_thickness(const Obstacle& obstacle, const SignedDistance& sdf, bool is_3d) {
    if (!obstacle.cuts.empty()) return 0;
    if (obstacle.shape != Shape::box && obstacle.shape != Shape::ellipse) return 2 * sdf.radius();
    const auto [shorter, longer] = std::minmax(obstacle.size.x, obstacle.size.y);
    if (obstacle.shape == Shape::ellipse) return shorter * shorter / longer;
    return is_3d ? std::min(shorter, 2 * sdf.half_depth()) : shorter;
}

Vec3 centre_in_cells(const Pose& pose, const Grid& grid) {
    return {pose.at / grid.h, grid.is_3d() ? pose.z / grid.h : 0.5};
}

BodyImage image_at(const BodyShape& shape, const Pose& pose, const Grid& grid) {
    BodyImage image;
    image.sdf = &shape.sdf;
    image.h = grid.h;
    image.is_3d = grid.is_3d();
    image.radius = shape.is_round ? shape.sdf.radius() / grid.h : 0;
    image.thickness = shape.thickness / grid.h;
    const double corner = half_diagonal(grid);
    image.clearance = std::max(corner + 0.03 - image.thickness / 2, -corner);
    image.centre = centre_in_cells(pose, grid);
    image.x_axis = {std::cos(pose.angle), std::sin(pose.angle)};
    const Bounds bounds = shape.sdf.bounds(pose);
    const double half_depth = grid.is_3d() ? shape.sdf.half_depth() / grid.h : 0;
    image.low = {bounds.low / grid.h, image.centre.z - half_depth};
    image.high = {bounds.high / grid.h, image.centre.z + half_depth};
    return image;
}

/// A pose may have been wrapped by whole periods or turns, which the velocity tells from motion.
void set_motion(BodyImage& image, const BodySweep& sweep, std::size_t k, const Grid& grid,
                const Boundary& boundary) {
    const Motion& motion = sweep.bodies[k].motion;
    image.velocity = motion.velocity * Vec3(cell_diagonal(grid)) / grid.h;
    image.spin = image.radius > 0 ? 0 : motion.spin;
    image.shift = image.centre - centre_in_cells(sweep.from[k], grid);
    const Vec3 period(grid.counts());
    image.shift -= Vec3(boundary.periodic_axes()) * period *
                   glm::round((image.shift - image.velocity * sweep.dt) / period);
    constexpr double whole_turn = 2 * std::numbers::pi;
    image.turn = sweep.to[k].angle - sweep.from[k].angle;
    image.turn -= whole_turn * std::round((image.turn - image.spin * sweep.dt) / whole_turn);
    const double arm =
        glm::length(Vec2(glm::max(image.high - image.centre, image.centre - image.low)));
    image.sweep = std::fmin(glm::length(image.shift) + std::abs(image.turn) * arm, max_swept_cells);
}

/// The kernels let the scalars through the surface within the flow's cut cells, which reach farther
/// from a thin body. A straight backtrace may also pass through a body that moves.
double band_of(const BodyImage& image, int scale, double backtrace) {
    const double thinness = std::max(0.75 * scale - image.thickness / 2, 0.0);
    const double jump = image.moves() ? std::max(backtrace - image.thickness, 0.0) : 0;
    return 0.6 + 0.75 * scale + thinness + std::fmin(jump, 16.0 * scale);
}

} // namespace

BodyShape::BodyShape(const Obstacle& obstacle, bool is_3d)
    : sdf(obstacle), is_round(sdf.is_round() && sdf.radius() > 0),
      thickness(least_thickness(obstacle, sdf, is_3d)) {}

std::vector<BodyShape> shapes_of(std::span<const Obstacle> obstacles, bool is_3d) {
    std::vector<BodyShape> shapes;
    shapes.reserve(obstacles.size());
    for (const Obstacle& obstacle : obstacles) shapes.emplace_back(obstacle, is_3d);
    return shapes;
}

double BodyImage::distance_to_shape(Vec3 at) const {
    const Vec3 arm = (at - centre) * h;
    const Vec2 local(x_axis.x * arm.x + x_axis.y * arm.y, x_axis.x * arm.y - x_axis.y * arm.x);
    return (is_3d ? sdf->distance_3d({local, arm.z}) : sdf->distance(local)) / h;
}

Vec3 BodyImage::turned(Vec3 at, double angle) const {
    const Vec2 arm(at - centre);
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {centre.x + c * arm.x - s * arm.y, centre.y + s * arm.x + c * arm.y, at.z};
}

Vec3 BodyImage::normal(Vec3 at) const {
    Vec3 gradient = at - centre;
    if (radius == 0) {
        // The offset keeps the differences off a line of symmetry, where the distance has a kink.
        at += Vec3(3.7e-4, 9.1e-4, is_3d ? 5.9e-4 : 0);
        const double here = distance(at);
        for (int axis = 0; axis < (is_3d ? 3 : 2); ++axis)
            gradient[axis] = distance(at + 1e-5 * Vec3(step_along(axis))) - here;
    }
    const double length = glm::length(gradient);
    return length > 1e-9 ? gradient / length : Vec3(1, 0, 0);
}

// In a concave corner, one push may end too near to the other face.
bool BodyImage::push_out(Vec3& at, double least) const {
    for (int pushes = 0;; ++pushes) {
        const double missing = least - distance(at);
        if (!(missing > 1e-3) || pushes == 4) return pushes > 0;
        at += missing * normal(at);
    }
}

void BodyImages::place(const Grid& grid, const Boundary& boundary, int scale,
                       std::span<const BodyShape> shapes, const BodySweep& sweep) {
    images_.clear();
    for (std::size_t k = 0; k < shapes.size(); ++k) {
        BodyImage body = image_at(shapes[k], sweep.to[k], grid);
        if (!sweep.from.empty()) set_motion(body, sweep, k, grid, boundary);
        body.band = band_of(body, scale, sweep.backtrace);
        add_periodic_images(body, grid, boundary);
    }
    find_neighbours();
}

void BodyImages::add_periodic_images(const BodyImage& body, const Grid& grid,
                                     const Boundary& boundary) {
    if (!std::isfinite(glm::length(body.high - body.low) + glm::length(body.shift) + body.turn))
        return;
    const Vec3 period(grid.counts());
    const Vec3 periodic(boundary.periodic_axes());
    const double reach = body.band + 2 * body.sweep + 4;
    const Vec3 home = periodic * glm::floor(body.centre / period);
    const glm::ivec3 most = periodic * glm::min(glm::ceil((body.high - body.low + reach) / period),
                                                max_images_each_way);
    for_cells(-most, most, [&](glm::ivec3 offset) {
        const Vec3 by = (Vec3(offset) - home) * period;
        if (any(lessThan(body.high + by, Vec3(-reach))) ||
            any(greaterThan(body.low + by, period + reach)))
            return;
        BodyImage& image = images_.emplace_back(body);
        image.centre += by, image.low += by, image.high += by;
    });
}

void BodyImages::find_neighbours() {
    near_.clear();
    starts_.assign(1, 0);
    for (const BodyImage& one : images_) {
        for (int k = 0; k < size(); ++k) {
            const BodyImage& other = images_[k];
            const double reach = one.band + 2 * one.sweep + other.sweep + 3;
            if (other.low.x < one.high.x + reach && other.high.x > one.low.x - reach &&
                other.low.y < one.high.y + reach && other.high.y > one.low.y - reach &&
                other.low.z < one.high.z + reach && other.high.z > one.low.z - reach)
                near_.push_back(k);
        }
        starts_.push_back(near_.size());
    }
}

} // namespace whorl
