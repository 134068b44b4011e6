#include "cpu/solids/solids.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

/// A body that is thinner than this has too few solid cells to line.
constexpr double thin_cells = 5;

bool is_round(const Figure& figure) {
    return figure.path().front() == figure.path()[1] && figure.path().size() == 2 &&
           figure.cuts().empty();
}

bool traces_back(const Layout& layout) {
    const auto traces = [](Advection scheme) {
        return scheme == Advection::semi_lagrangian || scheme == Advection::maccormack;
    };
    return traces(layout.velocity_scheme) || traces(layout.ink_scheme);
}

} // namespace

Solids::Solids(const Layout& layout)
    : outline(layout.flow, layout.boundary), lining(layout.flow), layout_(layout) {
    if (traces_back(layout)) barriers.emplace(layout.flow, layout.boundary);
}

std::size_t Solids::bytes(const Layout& layout) {
    return Outline::bytes(layout.flow) + static_cast<std::size_t>(layout.flow.cells()) +
           (traces_back(layout) ? Barriers::bytes(layout.flow) : 0);
}

bool Solids::set_shapes(std::span<const Obstacle> obstacles) {
    std::vector<Figure> figures(obstacles.begin(), obstacles.end());
    if (figures == figures_) return false;
    figures_ = std::move(figures);
    thicknesses_.resize(figures_.size());
    std::ranges::transform(figures_, thicknesses_.begin(), [&](const Figure& figure) {
        return layout_.flow.is_3d() ? std::min(figure.thickness(), 2 * figure.half_depth())
                                    : figure.thickness();
    });
    motions_.clear();
    return true;
}

bool Solids::is_behind(std::span<const Body> bodies) const {
    if (motions_.size() != bodies.size()) return true;
    for (std::size_t k = 0; k < bodies.size(); ++k)
        if (motions_[k] != motion_of(bodies[k], k)) return true;
    return false;
}

void Solids::place(std::span<const Body> bodies, Regions& regions) {
    ++placings;
    motions_.resize(bodies.size());
    outline.clear();
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        motions_[k] = motion_of(bodies[k], k);
        outline.draw(figures_[k], motions_[k].pose, k);
    }
    const auto moves = [&](std::uint16_t body) { return displaces(body); };
    outline.cut_faces(moves);
    regions.find(outline);
    shut_blocked_inflows(regions);

    fastest = 0;
    displacing = false;
    const auto speed = [&](std::uint16_t body, Vec3 at) {
        const Vec3 own = speed_at(body, at, true);
        fastest = std::max(fastest, std::abs(own.x) + std::abs(own.y) + std::abs(own.z));
        return own;
    };
    if (barriers) barriers->clear();
    for (int axis = 0; axis < layout_.flow.axes(); ++axis) {
        list_faces(axis);
        cut_velocity(velocity[axis], outline, axis, layout_.staggered, speed, moves);
    }
    if (barriers) barriers->measure_clearance();
    list_cells();
    lining.clear();
    if (displacing)
        lining.find(outline, [&](std::uint16_t body) {
            return displaces(body) && thicknesses_[body] < thin_cells * layout_.flow.h;
        });
    cut_scalar(ink, outline, layout_.ink.rows / layout_.flow.rows);
    if (layout_.extras.heat) cut_scalar(heat, outline, 1);
}

Motion Solids::motion_of(const Body& body, std::size_t index) const {
    Motion motion = body.motion;
    if (is_round(figures_[index])) motion.pose.turn = 0;
    if (!layout_.flow.is_3d()) motion.pose.z = 0;
    return motion;
}

bool Solids::displaces(std::uint16_t body) const {
    return motions_[body].velocity != Vec3(0) ||
           (motions_[body].spin != 0 && !is_round(figures_[body]));
}

Vec3 Solids::speed_at(std::uint16_t body, Vec3 at, bool with_spin) const {
    const Motion& motion = motions_[body];
    if (!with_spin || motion.spin == 0) return motion.velocity;
    const Vec2 size = layout_.flow.size();
    Vec2 arm = Vec2(at) * layout_.flow.h - motion.pose.at;
    arm -= Vec2(layout_.boundary.x.wraps, layout_.boundary.y.wraps) * glm::round(arm / size) * size;
    return motion.velocity + motion.spin * Vec3(-arm.y, arm.x, 0);
}

/// An inflow that solids cover all over is blocked too.
void Solids::shut_blocked_inflows(const Regions& regions) {
    inflow_blocked = false;
    for (int side = 0; side < most_sides; ++side) {
        const int axis = side / 2;
        if (!layout_.open_sides[side] || layout_.boundary[axis].ends[side % 2].fixed) continue;
        bool covered = true;
        for_faces_on(side, layout_.flow, [&](glm::ivec3 face) {
            if (outline.aperture(axis, face) == 0) return;
            covered = false;
            if (!regions.is_sealed(glm::min(face, layout_.flow.counts() - 1))) return;
            outline.shut(axis, face);
            inflow_blocked = true;
        });
        inflow_blocked = inflow_blocked || covered;
    }
}

void Solids::list_faces(int axis) {
    const int count = layout_.flow.counts()[axis];
    const glm::ivec3 span = outline.span_of_face(axis);
    const Rows rows = face_rows(layout_.flow, axis);
    faces[axis].clear(rows);
    for (const Row row : rows) {
        for (int x = outline.near(row).begin; x < outline.near(row).end + (axis == 0 ? 1 : 0);
             ++x) {
            const glm::ivec3 at = row.cell(x);
            const float aperture = outline.aperture(axis, at);
            if (aperture == 1) continue;
            const bool on_edge = at[axis] % count == 0 && !layout_.boundary[axis].wraps;
            if (on_edge && !layout_.open_sides[2 * axis + (at[axis] > 0 ? 1 : 0)]) continue;
            const std::uint16_t body = outline.body_at(at, at + span);
            const bool moves = displaces(body);
            const Vec3 solid_middle =
                0.5 - outline.open_offset(axis, at) * double{aperture} / double{1 - aperture};
            const double speed = speed_at(body, Vec3(at) + Vec3(span) * solid_middle,
                                          !is_round(figures_[body]))[axis];
            faces[axis].add({x, aperture, static_cast<float>((1 - aperture) * speed)});
            displacing = displacing || moves;
            if (barriers && aperture == 0 && !moves) barriers->close(axis, at);
        }
        faces[axis].end_row();
    }
}

void Solids::list_cells() {
    const Rows rows = rows_of(layout_.flow);
    cells.clear(rows);
    for (const Row row : rows) {
        for (int x = outline.near(row).begin; x < outline.near(row).end; ++x) {
            const glm::ivec3 cell = row.cell(x);
            const float open = outline.openness(cell);
            if (open > 0 && open < 1 && outline.distance(cell) <= 3)
                cells.add({x, outline.sides(cell),
                           outline.body_at(cell, cell + diagonal_of(layout_.flow))});
        }
        cells.end_row();
    }
}

} // namespace whorl::cpu
