#include "method/bodies/surface_profile.h"

#include "geometry/cut_cells/outlines.h"
#include "method/sampling.h"
#include "method/simulation.h"
#include "scene/edges.h"
#include "scene/scales.h"

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

// Positions are in cells.

/// A shear of less than this fraction of an outline's largest has no certain sign.
constexpr double least_signed_shear = 0.004;

/// Points at equal distances along a line, about a cell apart, with both of its ends.
Polyline evenly_spaced(const Polyline& line) {
    double total = 0;
    for (std::size_t k = 1; k < line.size(); ++k) total += glm::distance(line[k - 1], line[k]);
    const int count = std::max(static_cast<int>(std::lround(total)), 4);
    Polyline points{line.front()};
    double passed = 0;
    for (std::size_t k = 1; k < line.size(); ++k) {
        const double length = glm::distance(line[k - 1], line[k]);
        const auto wanted = [&] {
            return total * static_cast<double>(points.size()) / count - passed;
        };
        while (std::ssize(points) < count && wanted() < length)
            points.push_back(glm::mix(line[k - 1], line[k], wanted() / length));
        passed += length;
    }
    points.push_back(line.back());
    return points;
}

/// The pressure of the undisturbed stream: the mean on the side where that enters. A far-field side
/// is disturbed a little, which Bernoulli's equation corrects. With no such side it is zero.
double undisturbed_pressure(const Simulation& sim) {
    const Vec3 stream = free_stream(sim.scene);
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int k) { return std::abs(stream[k]); });
    const int side = 2 * axis + (stream[axis] < 0 ? 1 : 0);
    if (stream == Vec3(0) || condition_kind(sim.scene, side) != EdgeKind::inflow) return 0;
    double sum = 0;
    double count = 0;
    for_faces_on(side, sim.setup.flow, [&](glm::ivec3 face) {
        const Vec3 at = Vec3(glm::min(face, sim.setup.flow.counts() - 1)) + 0.5;
        sum += pressure_at(sim.state, at, sim.derived.solids), ++count;
        for (int k = 0; k < sim.setup.flow.axes() && sim.setup.far_sides[side]; ++k)
            sum += (std::pow(sim.state.velocity[k].sample(at), 2) - stream[k] * stream[k]) / 2;
    });
    return sum / count;
}

/// The fluid that a sample of the velocity stands for.
struct FluidPart {
    double fraction;
    Vec3 position; ///< Of the sample itself.
    double wall_distance;
};

FluidPart fluid_part(const Simulation& sim, glm::ivec3 cell, int axis) {
    const CutCellGeometry& geometry = sim.derived.solids->geometry;
    const glm::ivec3 span =
        sim.setup.staggered ? geometry.span_of_face(axis) : cell_diagonal(geometry.grid());
    double distance = 0;
    double corners = 0;
    for_cells(cell, cell + span, [&](glm::ivec3 corner) {
        distance += std::max(geometry.signed_distance(corner), 0.0F), ++corners;
    });
    return {sim.setup.staggered ? geometry.aperture(axis, cell) : geometry.open_fraction(cell),
            Vec3(cell) + sim.state.velocity[axis].offset(), distance / corners};
}

/// The derivative along the normal of the tangential velocity, relative to the body's rigid motion.
/// It fits a × d + b × d² to the nearby samples by weighted least squares, where d is the wall
/// distance.
double wall_shear_rate(const Simulation& sim, std::size_t body, Vec3 at, Vec2 tangent) {
    const Grid& grid = sim.setup.flow;
    const Motion& motion = sim.state.bodies[body].motion;
    const Vec2 normal = perpendicular(tangent);
    glm::dmat2 moments(0);
    Vec2 sums(0, 0);
    const glm::ivec3 reach(3, 3, grid.is_3d() ? 1 : 0);
    for (const int axis : {0, 1}) {
        for_cells(glm::max(glm::ivec3(at) - reach, 0),
                  glm::min(glm::ivec3(at) + reach, grid.counts() - 1), [&](glm::ivec3 cell) {
                      const auto [fraction, centre, distance] = fluid_part(sim, cell, axis);
                      const Vec3 offset = centre - at;
                      // Only the two nearest layers count, and none behind a thin body.
                      if (fraction == 0 || distance > 2.2 ||
                          glm::dot(Vec2(offset), normal) < distance - 1)
                          return;
                      const double rigid =
                          motion.velocity[axis] +
                          motion.spin * lever_of(sim.derived.solids->arm(body, centre), axis);
                      const double weight =
                          fraction * std::exp(-std::pow(glm::dot(Vec2(offset), tangent), 2) -
                                              offset.z * offset.z - distance * distance);
                      const Vec2 basis = tangent[axis] * Vec2(distance, distance * distance);
                      moments += weight * glm::outerProduct(basis, basis);
                      sums += weight * (sim.state.velocity[axis][cell] - rigid) * basis;
                  });
    }
    if (!(moments[0][0] > 1e-12)) return 0;
    moments[1][1] *= 1.01; // The samples may all be at one distance.
    return (glm::inverse(moments) * sums).x / grid.h;
}

/// Inserts a point wherever the shear changes sign. Where the flow round a body only parts once and
/// joins once, it joins at the rear stagnation point, which is no separation.
std::vector<SurfacePoint> with_shear_zeros(const std::vector<SurfacePoint>& points,
                                           bool is_closed) {
    const auto magnitude = [](const SurfacePoint& point) { return std::abs(point.shear); };
    const double least = least_signed_shear * magnitude(std::ranges::max(points, {}, magnitude));
    const auto is_signed = [&](const SurfacePoint& point) { return magnitude(point) > least; };
    std::vector<SurfacePoint> all;
    for (std::size_t k = 0; k < points.size(); ++k) {
        all.push_back(points[k]);
        if (k + 1 == points.size() || (points[k].shear > 0) == (points[k + 1].shear > 0)) continue;
        // The change counts if a certain shear follows before the next change, and the last certain
        // one had the other sign.
        const auto at = [&](std::size_t index) -> const SurfacePoint& {
            return points[index % points.size()];
        };
        const bool rises = points[k + 1].shear > 0;
        std::size_t after = k + 1;
        std::size_t before = k + points.size();
        while (after <= k + points.size() && !is_signed(at(after)) &&
               (at(after).shear > 0) == rises)
            ++after;
        while (before > k && !is_signed(at(before))) --before;
        if (!is_signed(at(after)) || (at(after).shear > 0) != rises ||
            (at(before).shear > 0) == rises)
            continue;
        const double fraction = points[k].shear / (points[k].shear - points[k + 1].shear);
        all.push_back(
            {.outline = points[k].outline,
             .length = std::lerp(points[k].length, points[k + 1].length, fraction),
             .at = glm::mix(points[k].at, points[k + 1].at, fraction),
             .pressure = std::lerp(points[k].pressure, points[k + 1].pressure, fraction),
             .kind = rises ? SurfacePoint::Kind::attachment : SurfacePoint::Kind::separation});
    }
    if (is_closed && all.size() <= points.size() + 2)
        std::erase_if(all, [](const SurfacePoint& point) {
            return point.kind == SurfacePoint::Kind::separation;
        });
    return all;
}

} // namespace

std::vector<SurfacePoint> surface_profile(const Simulation& sim, std::size_t body) {
    const Grid& grid = sim.setup.flow;
    const Solids& solids = *sim.derived.solids;
    const double centre_z =
        position_in_cells(sim.state.pressure, {0, 0, sim.state.bodies[body].motion.pose.z}).z;
    const int layer = grid.is_3d() ? static_cast<int>(std::lround(centre_z)) : 0;
    const double reference = undisturbed_pressure(sim);
    std::vector<SurfacePoint> all;
    for (const Polyline& outline : outlines_of(solids.geometry, body, layer)) {
        const bool is_closed = outline.front() == outline.back();
        const Polyline line = evenly_spaced(outline);
        const std::size_t last = line.size() - 1;
        std::vector<SurfacePoint> points;
        for (std::size_t k = 0; k <= last; ++k) {
            const Vec2 chord = line[k < last    ? k + 1
                                    : is_closed ? 1
                                                : k] -
                               line[k > 0       ? k - 1
                                    : is_closed ? last - 1
                                                : k];
            const Vec2 tangent = chord / std::max(glm::length(chord), 1e-12);
            const Vec3 at(line[k], grid.is_3d() ? layer : 0.5);
            points.push_back(
                {.outline = all.empty() ? 0 : all.back().outline + 1,
                 .length = k > 0
                               ? points.back().length + grid.h * glm::distance(line[k - 1], line[k])
                               : 0,
                 .at = line[k] * grid.h,
                 .pressure =
                     pressure_at(sim.state, at, sim.derived.solids, {perpendicular(tangent), 0}) -
                     reference,
                 .shear = sim.scene.fluid.viscosity * wall_shear_rate(sim, body, at, tangent)});
        }
        std::ranges::copy(with_shear_zeros(points, is_closed), std::back_inserter(all));
    }
    for (SurfacePoint& point : all) {
        const Vec2 arm = solids.arm(body, point.at / grid.h);
        point.angle = 180 - glm::degrees(std::atan2(arm.y, arm.x));
    }
    return all;
}

} // namespace whorl
