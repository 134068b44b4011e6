#include "method/bodies/solids.h"

#include "scene/kinematics.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

/// A strip that is over √2 cells wide contains a corner of every cell that it divides.
constexpr double min_moving_cells = 1.5;

double thickness_of(const SignedDistance& sdf, const Grid& grid) {
    return grid.is_3d() ? std::min(sdf.thickness(), 2 * sdf.half_depth()) : sdf.thickness();
}

} // namespace

Solids::Solids(const Setup& setup) : geometry(setup.grid, setup.pressure_boundary), setup_(setup) {
    if (setup.needs_barriers) barriers.emplace(setup.grid, setup.pressure_boundary);
}

void Solids::set_shapes(std::span<const Obstacle> obstacles) {
    std::vector<GridBody> bodies;
    for (const Obstacle& obstacle : obstacles) {
        SignedDistance sdf(obstacle);
        const bool round = sdf.is_round();
        const double lacking = min_moving_cells * setup_.grid.h - thickness_of(sdf, setup_.grid);
        bodies.push_back({std::move(sdf), round, obstacle.density.has_value(),
                          has_motion_formula(obstacle), std::max(lacking / 2, 0.0)});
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
    geometry.compute_apertures();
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

    const auto arm_to = [&](std::uint16_t body, Vec2 at) { return arm(body, at); };
    for (int axis = 0; axis < setup_.grid.axes(); ++axis) {
        list_faces(axis);
        update_velocity_cuts(velocity[axis], geometry, axis, setup_.staggered, arm_to);
    }
    surface_bodies_.clear();
    for (GridBody& body : bodies_)
        body.reach = 0, surface_bodies_.push_back({body.round, body.free, body.displaces});
    for (const CutSamples& cuts : velocity)
        for (const CutSample& sample : cuts.samples.all())
            bodies_[sample.body].reach =
                std::max<double>({bodies_[sample.body].reach, std::abs(sample.lever), 1e-30});
    surface.update(geometry, regions, setup_.open_sides, surface_bodies_, arm_to);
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

Vec2 Solids::arm(std::size_t body, Vec2 at) const {
    Vec2 vector = at * setup_.grid.h - bodies_[body].motion.pose.at;
    for (const int axis : {0, 1}) {
        const double period = setup_.grid.size()[axis];
        if (setup_.pressure_boundary[axis].periodic && std::abs(vector[axis]) > period / 2)
            vector[axis] -= std::round(vector[axis] / period) * period;
    }
    return vector;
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
        if (!setup_.open_sides[side] || setup_.pressure_boundary.is_dirichlet(side)) continue;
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

bool Solids::is_on_wall(int axis, glm::ivec3 face) const {
    return (face[axis] == 0 || face[axis] == setup_.grid.counts()[axis]) &&
           !setup_.pressure_boundary[axis].periodic &&
           !setup_.open_sides[2 * axis + (face[axis] > 0 ? 1 : 0)];
}

void Solids::list_faces(int axis) {
    const glm::ivec3 span = geometry.span_of_face(axis);
    const Rows rows = face_rows(setup_.grid, axis);
    const int extra = axis == 0 ? 1 : 0;
    faces[axis].clear(rows);
    for (const Row row : rows) {
        const Span changed{geometry.changed(row).begin, geometry.changed(row).end + extra};
        faces[axis].begin_row(row, changed);
        for (auto [x, end] = geometry.changed_in_band(row); x < end + extra; ++x) {
            const glm::ivec3 at = row.cell(x);
            const float aperture = geometry.aperture(axis, at);
            if (aperture == 1 || is_on_wall(axis, at)) continue;
            const std::uint16_t body = geometry.body_at(at, at + span);
            Vec3 centroid(0.5);
            if (aperture > 0)
                centroid -= geometry.open_centroid(axis, at) * double{aperture / (1 - aperture)};
            const float lever =
                is_round(body) ? 0 : lever_of(arm(body, Vec3(at) + Vec3(span) * centroid), axis);
            faces[axis].add({x, aperture, 0, body, lever});
        }
        faces[axis].end_row(row, changed);
    }
}

void Solids::set_speeds() {
    for (int axis = 0; axis < setup_.grid.axes(); ++axis) {
        const auto speed_of = [&](std::uint16_t body, float lever, int along) {
            const Motion& motion = bodies_[body].motion;
            return static_cast<float>(motion.velocity[along] + motion.spin * lever);
        };
        for (CutFace& face : faces[axis].all())
            face.solid_flux = (1 - face.aperture) * speed_of(face.body, face.lever, axis);
        for (SolidSample& solid : velocity[axis].solid_samples.all())
            solid.speed = speed_of(solid.body, solid.lever, axis);
        for (CutSample& sample : velocity[axis].samples.all()) {
            sample.speed = speed_of(sample.body, sample.lever, axis);
            const Motion& motion = bodies_[sample.body].motion;
            const Vec3 turning = motion.spin * Vec3(-sample.arm.y, sample.arm.x, 0);
            sample.rigid_velocity = motion.velocity + turning;
            sample.spin_speed = static_cast<float>(turning[axis]);
        }
    }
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
