#include "method/bodies/solids.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// A body thinner than this has too few solid cells to extrapolate the scalars into.
constexpr double thin_body_cells = 5;

bool is_round(const SignedDistance& sdf) {
    return sdf.path().front() == sdf.path()[1] && sdf.path().size() == 2 && sdf.cuts().empty();
}

} // namespace

Solids::Solids(const Setup& setup)
    : geometry(setup.grid, setup.pressure_boundary), extrapolation(setup.grid), setup_(setup) {
    if (setup.needs_barriers) barriers.emplace(setup.grid, setup.pressure_boundary);
}

void Solids::set_shapes(std::span<const Obstacle> obstacles) {
    std::vector<SignedDistance> sdfs(obstacles.begin(), obstacles.end());
    if (sdfs == sdfs_) return;
    sdfs_ = std::move(sdfs);
    thicknesses_.resize(sdfs_.size());
    std::ranges::transform(sdfs_, thicknesses_.begin(), [&](const SignedDistance& sdf) {
        return setup_.grid.is_3d() ? std::min(sdf.thickness(), 2 * sdf.half_depth())
                                   : sdf.thickness();
    });
    motions_.clear();
}

bool Solids::is_stale(std::span<const Body> bodies) const {
    if (motions_.size() != bodies.size()) return true;
    for (std::size_t k = 0; k < bodies.size(); ++k)
        if (motions_[k] != motion_of(bodies[k], k)) return true;
    return false;
}

void Solids::update(std::span<const Body> bodies, FluidRegions& regions) {
    ++revision;
    motions_.resize(bodies.size());
    geometry.clear();
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        motions_[k] = motion_of(bodies[k], k);
        geometry.add_body(sdfs_[k], motions_[k].pose, k);
    }
    const auto moves = [&](std::uint16_t body) { return displaces(body); };
    geometry.compute_apertures(moves);
    regions.find(geometry);
    close_blocked_inflows(regions);

    max_speed = 0;
    displacing = false;
    const auto speed = [&](std::uint16_t body, Vec3 at) {
        const Vec3 own = velocity_at(body, at, true);
        max_speed = std::max(max_speed, std::abs(own.x) + std::abs(own.y) + std::abs(own.z));
        return own;
    };
    if (barriers) barriers->clear();
    for (int axis = 0; axis < setup_.grid.axes(); ++axis) {
        list_faces(axis);
        find_velocity_cuts(velocity[axis], geometry, axis, setup_.staggered, speed, moves);
    }
    if (barriers) barriers->measure_clearance();
    list_cells();
    extrapolation.clear();
    if (displacing)
        extrapolation.find(geometry, [&](std::uint16_t body) {
            return displaces(body) && thicknesses_[body] < thin_body_cells * setup_.grid.h;
        });
    if (setup_.fine_scale > 1) find_scalar_cuts(fine_scalar_cuts_, geometry, setup_.fine_scale);
    if (setup_.has_coarse_scalars) find_scalar_cuts(coarse_scalar_cuts_, geometry, 1);
}

Motion Solids::motion_of(const Body& body, std::size_t index) const {
    Motion motion = body.motion;
    if (is_round(sdfs_[index])) motion.pose.angle = 0;
    if (!setup_.grid.is_3d()) motion.pose.z = 0;
    return motion;
}

bool Solids::displaces(std::uint16_t body) const {
    return motions_[body].velocity != Vec3(0) ||
           (motions_[body].spin != 0 && !is_round(sdfs_[body]));
}

Vec3 Solids::velocity_at(std::uint16_t body, Vec3 at, bool with_spin) const {
    const Motion& motion = motions_[body];
    if (!with_spin || motion.spin == 0) return motion.velocity;
    const Vec2 size = setup_.grid.size();
    Vec2 arm = Vec2(at) * setup_.grid.h - motion.pose.at;
    arm -= Vec2(setup_.pressure_boundary.x.periodic, setup_.pressure_boundary.y.periodic) *
           glm::round(arm / size) * size;
    return motion.velocity + motion.spin * Vec3(-arm.y, arm.x, 0);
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

void Solids::list_faces(int axis) {
    const int count = setup_.grid.counts()[axis];
    const glm::ivec3 span = geometry.span_of_face(axis);
    const Rows rows = face_rows(setup_.grid, axis);
    faces[axis].clear(rows);
    for (const Row row : rows) {
        for (int x = geometry.narrow_band(row).begin;
             x < geometry.narrow_band(row).end + (axis == 0 ? 1 : 0); ++x) {
            const glm::ivec3 at = row.cell(x);
            const float aperture = geometry.aperture(axis, at);
            if (aperture == 1) continue;
            const bool on_edge = at[axis] % count == 0 && !setup_.pressure_boundary[axis].periodic;
            if (on_edge && !setup_.open_sides[2 * axis + (at[axis] > 0 ? 1 : 0)]) continue;
            const std::uint16_t body = geometry.body_at(at, at + span);
            const bool moves = displaces(body);
            const Vec3 solid_centroid =
                0.5 - geometry.open_centroid(axis, at) * double{aperture} / double{1 - aperture};
            const double speed = velocity_at(body, Vec3(at) + Vec3(span) * solid_centroid,
                                             !is_round(sdfs_[body]))[axis];
            faces[axis].add({x, aperture, static_cast<float>((1 - aperture) * speed)});
            displacing = displacing || moves;
            if (barriers && aperture == 0 && !moves) barriers->close(axis, at);
        }
        faces[axis].end_row();
    }
}

void Solids::list_cells() {
    const Rows rows = rows_of(setup_.grid);
    cells.clear(rows);
    for (const Row row : rows) {
        for (int x = geometry.narrow_band(row).begin; x < geometry.narrow_band(row).end; ++x) {
            const glm::ivec3 cell = row.cell(x);
            const float open = geometry.open_fraction(cell);
            if (open > 0 && open < 1 && geometry.signed_distance(cell) <= 3)
                cells.add({x, geometry.apertures(cell),
                           geometry.body_at(cell, cell + cell_diagonal(setup_.grid))});
        }
        cells.end_row();
    }
}

} // namespace whorl
