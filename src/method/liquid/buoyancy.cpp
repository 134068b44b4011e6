#include "method/liquid/buoyancy.h"

#include "method/liquid/liquid_data.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace whorl::liquid {
namespace {

/// In cells: the widest gap under a body that may lack particles, and the least hidden width.
constexpr double hidden_gap = 1.25;
constexpr double min_hidden_width = 1.5;

/// What the grid sees of one body. Lengths are in cells.
struct Underside {
    double hidden_width = 0;
    double closure = 0; ///< The force with which `SurfaceClosure` already lifts the hidden part.
    double lowest = std::numeric_limits<double>::infinity(); ///< Of its visible surface.
    double rim_pressure = 0; ///< The sum over the cells at that height.
    double rim_cells = 0;
};

/// Calls `work(cut cell, its place, its height)` for the surface that is not in a dry gap.
template <class Work>
void for_visible_surface(const Simulation& sim, Vec2 up, const Work& work) {
    const Solids& solids = *sim.derived.solids;
    const glm::vec2 size = sim.setup.flow.counts();
    for (const Row row : rows_of(sim.setup.flow)) {
        for (const CutCell& cut : solids.surface.cells.row(row)) {
            const glm::ivec3 cell = row.cell(cut.x);
            const Vec2 centre = Vec2(cell) + 0.5;
            const glm::vec2 below = centre - hidden_gap * up;
            const bool is_hidden = sim.derived.liquid->surface.wet[cell] == 0 &&
                                   glm::dot(Vec2(cut.area()), up) > 0 &&
                                   (below != glm::clamp(below, glm::vec2(0), size) ||
                                    solid_distance(solids.geometry, below) < 0);
            if (!is_hidden)
                work(cut, cell, glm::dot(solids.arm(cut.body, centre), up) / sim.setup.flow.h);
        }
    }
}

/// The signed distance, as a length, from a position in cells. The grid's own is too small in a
/// thin body, whose corners lie on both sides of its midline.
double distance_to_surface(const Simulation& sim, std::size_t body, Vec2 at) {
    const Solids& solids = *sim.derived.solids;
    if (solids.margin(body) == 0) return sim.setup.flow.h * solid_distance(solids.geometry, at);
    const Pose rotation{{0, 0}, sim.state.bodies[body].motion.pose.angle};
    return solids.shape(body).distance(rotation.to_local(solids.arm(body, at))) -
           solids.margin(body);
}

} // namespace

void add_weight_of_cut_cells(const Simulation& sim) {
    const Solids& solids = *sim.derived.solids;
    const double h = sim.setup.flow.h;
    for (const Row row : rows_of(sim.setup.flow)) {
        for (const CutCell& cut : solids.surface.cells.row(row)) {
            const glm::ivec3 cell = row.cell(cut.x);
            const Vec2 area(cut.area());
            if (sim.derived.liquid->surface.wet[cell] == 0 || area == Vec2(0) || cut.share > 0)
                continue;
            const Vec2 centre = Vec2(cell) + 0.5;
            const Vec2 offset = glm::normalize(area) * distance_to_surface(sim, cut.body, centre);
            const double pressure = std::max(glm::dot(sim.scene.forces.gravity, offset),
                                             -std::max<double>(sim.state.pressure[cell], 0));
            const Vec2 impulse = sim.state.progress.substep * h * pressure * area;
            const Vec2 arm = solids.is_round(cut.body) ? Vec2(0) : solids.arm(cut.body, centre);
            sim.state.bodies[cut.body].add_impulse(0, impulse.x, -arm.y * impulse.x);
            sim.state.bodies[cut.body].add_impulse(1, impulse.y, arm.x * impulse.y);
        }
    }
}

void add_uplift(const Simulation& sim) {
    const double gravity = glm::length(sim.scene.forces.gravity);
    if (!sim.derived.coupling || gravity == 0) return;
    const Vec2 up = -sim.scene.forces.gravity / gravity;
    const double h = sim.setup.flow.h;
    const Field& pressure = sim.state.pressure;
    std::vector<Underside> undersides(sim.state.bodies.size());
    for (const SurfacePiece& piece : sim.derived.solids->surface.pieces)
        undersides[piece.body].closure += pressure[piece.cell] * glm::dot(Vec2(piece.area), up);
    for_visible_surface(sim, up, [&](const CutCell& cut, glm::ivec3 cell, double height) {
        Underside& own = undersides[cut.body];
        own.hidden_width -= glm::dot(Vec2(cut.area()), up);
        own.closure -= pressure[cell] * glm::dot(Vec2(cut.area()), up);
        own.lowest = std::min(own.lowest, height);
    });
    for_visible_surface(sim, up, [&](const CutCell& cut, glm::ivec3 cell, double height) {
        Underside& own = undersides[cut.body];
        if (height < own.lowest + 1.5 && sim.derived.liquid->surface.wet[cell] > 0)
            own.rim_pressure += pressure[cell] + gravity * h * (height - own.lowest + 0.5),
                ++own.rim_cells;
    });
    for (std::size_t k = 0; k < undersides.size(); ++k) {
        const Underside& own = undersides[k];
        if (!sim.scene.obstacles[k].density || own.hidden_width < min_hidden_width ||
            own.rim_cells == 0)
            continue;
        // An impact's pressure does not reach under the body, so this is at most its buoyancy.
        const double force =
            std::clamp(h * (own.hidden_width * own.rim_pressure / own.rim_cells - own.closure), 0.0,
                       gravity * sim.derived.coupling->rigid.mass_properties(k).area);
        for (const int axis : {0, 1})
            sim.state.bodies[k].add_impulse(axis, sim.state.progress.substep * force * up[axis], 0);
    }
}

} // namespace whorl::liquid
