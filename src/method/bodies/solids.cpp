#include "method/bodies/solids.h"

#include "scene/kinematics.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace whorl {
namespace {

/// A strip that is over √2 cells wide contains a corner of every cell that it divides.
constexpr double min_moving_cells = 1.5;

double thickness_of(const SignedDistance& sdf, const Grid& grid) {
    return grid.is_3d() ? std::min(sdf.thickness(), 2 * sdf.half_depth()) : sdf.thickness();
}

/// Whether the fluid has a wide way round a body, however that is turned.
bool is_compact(const SignedDistance& sdf, const Grid& grid) {
    const auto [low, high] = sdf.bounds({});
    const Vec3 size(high - low, grid.is_3d() ? 2 * sdf.half_depth() : 0);
    const int shortest =
        std::min({grid.columns, grid.rows, grid.is_3d() ? grid.layers : grid.rows});
    return sdf.is_round() || glm::length(size) < 2.0 / 3 * shortest * grid.h;
}

} // namespace

Solids::Solids(const Setup& setup)
    : geometry(setup.grid, setup.pressure_boundary), setup_(setup),
      centres_{setup.grid.h, setup.grid.size(), {}} {
    for (const int axis : {0, 1})
        if (!setup.pressure_boundary[axis].periodic)
            centres_.periods[axis] = std::numeric_limits<double>::infinity();
    if (setup.needs_barriers) barriers.emplace(setup.grid, setup.pressure_boundary);
    if (setup.in_liquid) surface.closure.max_closed_cells = 2 * setup.grid.rows;
}

void Solids::set_shapes(std::span<const Obstacle> obstacles) {
    std::vector<GridBody> bodies;
    for (const Obstacle& obstacle : obstacles) {
        SignedDistance sdf(obstacle);
        const bool round = sdf.is_round();
        const bool compact = is_compact(sdf, setup_.grid);
        const double lacking = min_moving_cells * setup_.grid.h - thickness_of(sdf, setup_.grid);
        bodies.push_back({std::move(sdf), round, obstacle.density.has_value(),
                          has_motion_formula(obstacle), std::max(lacking / 2, 0.0), compact});
    }
    if (std::ranges::equal(bodies, bodies_, [](const GridBody& a, const GridBody& b) {
            return a.free == b.free && a.has_formula == b.has_formula && a.sdf == b.sdf;
        }))
        return;
    bodies_ = std::move(bodies);
    is_cut_ = false;
}

Motion Solids::motion_of(const Body& body, std::size_t index) const {
    Motion motion = body.motion;
    if (is_round(index)) motion.pose.angle = 0;
    if (!setup_.grid.is_3d()) motion.pose.z = 0;
    return motion;
}

bool Solids::would_displace(const Body& body, std::size_t index) const {
    return bodies_[index].free || bodies_[index].has_formula || body.motion.velocity != Vec3(0) ||
           (body.motion.spin != 0 && !is_round(index));
}

bool Solids::has_moved(std::span<const Body> bodies) const {
    for (std::size_t k = 0; k < bodies.size() && is_cut_; ++k)
        if (bodies_[k].motion.pose != motion_of(bodies[k], k).pose ||
            displaces(k) != would_displace(bodies[k], k))
            return true;
    return !is_cut_;
}

bool Solids::update(std::span<const Body> bodies, FluidRegions& regions) {
    const bool moved = has_moved(bodies);
    bool changed = moved;
    bool keeps_background = is_cut_ && displacing && !inflow_blocked;
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        GridBody& own = bodies_[k];
        const Motion motion = motion_of(bodies[k], k);
        const bool moves = would_displace(bodies[k], k);
        changed = changed || motion != own.motion;
        if (moves != own.displaces || (!moves && motion.pose != own.motion.pose))
            keeps_background = false;
        own.motion = motion, own.displaces = moves;
    }
    if (!changed) return false;
    if (moved) cut_cells(keeps_background, regions);
    set_speeds();
    ++revision;
    return true;
}

void Solids::add_bodies(bool those_that_displace) {
    for (std::size_t k = 0; k < bodies_.size(); ++k)
        if (displaces(k) == those_that_displace)
            geometry.add_body(shape(k), bodies_[k].motion.pose, k, margin(k));
    geometry.compute_apertures([&](std::uint16_t body) { return displaces(body); });
}

void Solids::cut_cells(bool keeps_background, FluidRegions& regions) {
    ++geometry_revision;
    is_cut_ = true;
    displacing = std::ranges::any_of(bodies_, &GridBody::displaces);
    if (keeps_background) {
        geometry.restore_background();
    } else {
        geometry.clear();
        add_bodies(false);
        if (barriers) find_barriers();
        if (displacing) geometry.keep_as_background();
    }
    if (displacing) add_bodies(true);
    regions.find(geometry);
    close_blocked_inflows(regions);

    centres_.centres.clear(), centres_.round.clear();
    for (const GridBody& body : bodies_)
        centres_.centres.push_back(body.motion.pose.at), centres_.round.push_back(body.round);
    for (int axis = 0; axis < setup_.grid.axes(); ++axis) {
        geometry.with_view([&](auto view) {
            view.with_axis(axis, [&](auto constant) { list_faces(view, constant); });
        });
        update_velocity_cuts(velocity[axis], geometry, axis, setup_.staggered, centres_);
    }
    surface_bodies_.clear();
    for (GridBody& body : bodies_)
        body.reach = 0, surface_bodies_.push_back({body.round, body.free, body.displaces});
    for (const CutSamples& cuts : velocity)
        for (const CutSample& sample : cuts.samples.all())
            if (double& reach = bodies_[sample.body].reach; std::abs(sample.lever) >= reach)
                reach = std::max<double>(std::abs(sample.lever), 1e-30);
    surface.update(geometry, regions, setup_.open_sides, surface_bodies_, centres_);
    if (setup_.fine_scale > 1) update_scalar_cuts(fine_scalar_cuts_, geometry, setup_.fine_scale);
    if (setup_.has_coarse_scalars) update_scalar_cuts(coarse_scalar_cuts_, geometry, 1);
}

void Solids::find_barriers() {
    barriers->clear();
    for (int axis = 0; axis < setup_.grid.axes(); ++axis)
        for (const Row row : face_rows(setup_.grid, axis))
            for (auto [x, end] = geometry.narrow_band(row); x < end + (axis == 0 ? 1 : 0); ++x)
                if (geometry.aperture(axis, x, row) == 0 && !is_on_wall(axis, row.cell(x)))
                    barriers->close(axis, row.cell(x));
    barriers->measure_clearance();
}

bool Solids::is_near_compact_moving_body(glm::ivec3 corner, float cells) const {
    const auto is_near = [&](BodyDistance to) {
        return to.distance < std::min(cells, 3.0F) && bodies_[to.body].compact &&
               displaces(to.body);
    };
    return is_near({geometry.signed_distance(corner), geometry.nearest_body(corner)}) ||
           is_near(geometry.second_body(corner));
}

double Solids::speed_bound(std::size_t body, const Motion& motion) const {
    const double reach = bodies_[body].reach;
    const Vec3 speeds = glm::abs(motion.velocity);
    return reach == 0 ? 0
                      : speeds.x + speeds.y + speeds.z +
                            std::numbers::sqrt2 * reach * std::abs(motion.spin);
}

/// Closes the faces of an inflow whose fluid could not reach an outflow, since no pressure would
/// exist for them. An inflow that solids cover entirely also counts as blocked.
void Solids::close_blocked_inflows(const FluidRegions& regions) {
    inflow_blocked = false;
    for (int side = 0; side < max_sides; ++side) {
        const int axis = side / 2;
        if (!setup_.open_sides[side] || setup_.far_sides[side] ||
            setup_.pressure_boundary.is_dirichlet(side))
            continue;
        bool covered = true;
        for_faces_on(side, setup_.grid, [&](glm::ivec3 face) {
            if (geometry.aperture(axis, face) == 0) return;
            covered = false;
            if (!regions.is_sealed(glm::min(face, setup_.grid.counts() - 1))) return;
            geometry.close_face(axis, face);
            inflow_blocked = true;
        });
        inflow_blocked = inflow_blocked || covered;
    }
}

inline bool Solids::is_on_wall(int axis, glm::ivec3 face) const {
    return (face[axis] == 0 || face[axis] == setup_.grid.counts()[axis]) &&
           !setup_.pressure_boundary[axis].periodic &&
           !setup_.open_sides[2 * axis + (face[axis] > 0 ? 1 : 0)];
}

template <int Axes, int Axis>
void Solids::list_faces(CutCellView<Axes> view, std::integral_constant<int, Axis> /*axis*/) {
    const Rows rows = face_rows(setup_.grid, Axis);
    constexpr int extra = Axis == 0 ? 1 : 0;
    faces[Axis].clear(rows);
    for (const Row row : rows) {
        const Span changed{geometry.changed(row).begin, geometry.changed(row).end + extra};
        faces[Axis].begin_row(row, changed);
        for (auto [x, end] = geometry.changed_in_band(row); x < end + extra; ++x) {
            const std::ptrdiff_t at = view.index(x, row);
            const float aperture = view.apertures[Axis][at];
            if (aperture == 1 || is_on_wall(Axis, row.cell(x))) continue;
            CutFace& face = faces[Axis].add();
            face.x = x, face.aperture = aperture, face.body = view.body_at(at, Axis);
            if (is_round(face.body)) continue;
            const Vec2 centroid =
                0.5 - Vec2(view.open_centroid(Axis, at)) * double{aperture / (1 - aperture)};
            face.lever = lever_of(
                arm(face.body, Vec2(x, row.y) + Vec2(view.span_of(Axis)) * centroid), Axis);
        }
        faces[Axis].end_row(row, changed);
    }
}

template <int Axis>
void Solids::set_component_speeds() {
    const auto speed_of = [&](std::uint16_t body, float lever, int along) {
        return velocities_[body][along] + velocities_[body].w * lever;
    };
    for (CutFace& face : faces[Axis].all())
        face.solid_flux = (1 - face.aperture) * speed_of(face.body, face.lever, Axis);
    for (SolidSample& solid : velocity[Axis].solid_samples.all())
        solid.speed = speed_of(solid.body, solid.lever, Axis);
    for (CutSample& sample : velocity[Axis].samples.all()) {
        const auto rigid = [&](int along) {
            return speed_of(sample.body, lever_of(sample.arm, along), along);
        };
        sample.speed = speed_of(sample.body, sample.lever, Axis);
        sample.rigid_velocity = {rigid(0), rigid(1), rigid(2)};
        sample.spin_speed = velocities_[sample.body].w * lever_of(sample.arm, Axis);
    }
}

void Solids::set_speeds() {
    velocities_.clear();
    for (const GridBody& body : bodies_)
        velocities_.emplace_back(body.motion.velocity, body.motion.spin);
    set_component_speeds<0>(), set_component_speeds<1>(), set_component_speeds<2>();
    for (SurfacePiece& piece : surface.pieces) {
        const Motion& motion = bodies_[piece.body].motion;
        piece.flux = static_cast<float>(glm::dot(Vec3(piece.area), motion.velocity) +
                                        piece.moment * motion.spin);
    }
    max_speed = 0;
    for (std::size_t k = 0; k < bodies_.size(); ++k)
        max_speed = std::max(max_speed, speed_bound(k, bodies_[k].motion));
}

} // namespace whorl
