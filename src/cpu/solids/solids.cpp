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
    std::ranges::transform(figures_, thicknesses_.begin(), &Figure::thickness);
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
    const auto speed = [&](std::uint16_t body, Vec2 at) {
        const Vec2 own = speed_at(body, at, true);
        fastest = std::max(fastest, std::abs(own.x) + std::abs(own.y));
        return own;
    };
    if (barriers) barriers->clear();
    for (const int axis : {0, 1}) {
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
    return motion;
}

bool Solids::displaces(std::uint16_t body) const {
    return motions_[body].velocity != Vec2(0, 0) ||
           (motions_[body].spin != 0 && !is_round(figures_[body]));
}

Vec2 Solids::speed_at(std::uint16_t body, Vec2 at, bool with_spin) const {
    const Motion& motion = motions_[body];
    if (!with_spin || motion.spin == 0) return motion.velocity;
    const Vec2 size = layout_.flow.size();
    Vec2 arm = at * layout_.flow.h - motion.pose.at;
    arm -= Vec2(layout_.boundary.x.wraps, layout_.boundary.y.wraps) * glm::round(arm / size) * size;
    return motion.velocity + motion.spin * Vec2(-arm.y, arm.x);
}

/// An inflow that solids cover all over is blocked too.
void Solids::shut_blocked_inflows(const Regions& regions) {
    const glm::ivec2 count(layout_.flow.columns, layout_.flow.rows);
    inflow_blocked = false;
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        if (!layout_.open_sides[side] || layout_.boundary[axis].ends[side % 2].fixed) continue;
        bool covered = true;
        for (int i = 0; i < count[1 - axis]; ++i) {
            glm::ivec2 face(i, i);
            face[axis] = side % 2 * count[axis];
            if (outline.aperture(axis, face.x, face.y) == 0) continue;
            covered = false;
            if (!regions.is_sealed(std::min(face.x, count.x - 1), std::min(face.y, count.y - 1)))
                continue;
            outline.shut(axis, face.x, face.y);
            inflow_blocked = true;
        }
        inflow_blocked = inflow_blocked || covered;
    }
}

void Solids::list_faces(int axis) {
    const glm::ivec2 count(layout_.flow.columns, layout_.flow.rows);
    const glm::ivec2 span(axis, 1 - axis);
    faces[axis].clear();
    for (int y = 0; y < count.y + axis; ++y) {
        for (int x = outline.near(y).begin; x < outline.near(y).end + 1 - axis; ++x) {
            const glm::ivec2 at(x, y);
            const float aperture = outline.aperture(axis, x, y);
            if (aperture == 1) continue;
            const bool on_edge = at[axis] % count[axis] == 0 && !layout_.boundary[axis].wraps;
            if (on_edge && !layout_.open_sides[2 * axis + (at[axis] > 0 ? 1 : 0)]) continue;
            const std::uint16_t body = outline.body_at(at, at + span);
            const bool moves = displaces(body);
            const double solid_middle =
                0.5 - outline.open_offset(axis, x, y) * aperture / (1 - aperture);
            const double speed = speed_at(body, Vec2(at) + Vec2(span) * solid_middle,
                                          !is_round(figures_[body]))[axis];
            faces[axis].add({x, aperture, static_cast<float>((1 - aperture) * speed)});
            displacing = displacing || moves;
            if (barriers && aperture == 0 && !moves) barriers->close(axis, x, y);
        }
        faces[axis].end_row();
    }
}

void Solids::list_cells() {
    cells.clear();
    for (int y = 0; y < layout_.flow.rows; ++y) {
        for (int x = outline.near(y).begin; x < outline.near(y).end; ++x) {
            const float open = outline.openness(x, y);
            if (open > 0 && open < 1 && outline.distance(x, y) <= 3)
                cells.add({x, outline.sides(x, y), outline.body_at({x, y}, {x + 1, y + 1})});
        }
        cells.end_row();
    }
}

} // namespace whorl::cpu
