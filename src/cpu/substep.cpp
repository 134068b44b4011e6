#include "cpu/substep.h"

#include "core/edges.h"
#include "core/methods.h"
#include "core/space.h"
#include "cpu/carry.h"
#include "cpu/diffuse.h"
#include "cpu/integrate.h"
#include "cpu/pressure/project.h"
#include "cpu/solids/bodies.h"
#include "cpu/world/body_forces.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::cpu {
namespace {

/// A step that would need more covers only as much time as these can.
constexpr int most_substeps = 20'000;

// Three stages are stable up to √3 cells a substep, and up to a stiffness of 2.5.
constexpr double most_cells = 1.55;
constexpr double most_stiffness = 2;

/// Ink that gravity does not pull is carried after this many, and at the end of the step.
constexpr int substeps_for_ink = 5;
/// Of a whole substep: the stray speeds shrink with this, and the pressure's rounding grows.
constexpr double priming_share = 1.0 / 128;

struct Plan {
    double dt;
    Recipe recipe;
};

/// The part of a diffusivity that the substeps have to take in.
double staged(double diffusivity, const Scene& scene, const Grid& grid) {
    if (scene.diffusion.scheme != DiffusionScheme::runge_kutta) return 0;
    return bearable_spread(diffusivity * scene.time.step, grid) / scene.time.step;
}

/// Past the bearable viscosity, inertia counts for nothing. The flow is then the same if all forces
/// are scaled down alike.
double thinning(const Scene& scene, const Grid& grid) {
    const double viscosity = staged(scene.fluid.viscosity, scene, grid);
    return viscosity > 0 ? viscosity / scene.fluid.viscosity : 1;
}

/// Within a substep, the fluid may reach the speed of whatever drives it.
double driving_speed(const Scene& scene, const Scratch& scratch) {
    double speed =
        std::abs(scene.forces.wind.x) + std::abs(scene.forces.wind.y) + std::abs(wind_of(scene).z);
    for (const Edge* edge : sides_of(scene))
        if (edge->kind == EdgeKind::no_slip) speed = std::max(speed, std::abs(edge->speed));
    return std::max(speed, scratch.solids ? scratch.solids->fastest : 0);
}

Plan plan_substep(const State& state, const Scene& scene, double acceleration, Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    const double left = state.progress.left;
    const double speed =
        std::max(fastest_crossing(state.velocity, scratch), driving_speed(scene, scratch));
    // From (speed + acceleration × dt) × dt = cells × h.
    const auto substeps_for = [&](double cells) {
        return left * (speed + std::sqrt(speed * speed + 4 * acceleration * cells * grid.h)) /
               (2 * cells * grid.h);
    };
    const auto stiffness_of = [&](double diffusivity) {
        return 4 * grid.axes() * staged(diffusivity, scene, grid) * left / (grid.h * grid.h);
    };
    const double stiffness = stiffness_of(scene.fluid.viscosity);
    const double least = Recipe::chebyshev_steps(
        scratch.load ? std::max(stiffness, stiffness_of(scene.heat.diffusion)) : stiffness);
    const double plain =
        std::ceil(std::max({least, substeps_for(most_cells), stiffness / most_stiffness}));
    const double stiff = std::ceil(std::max(least, substeps_for(1)));
    const double count = std::fmin(std::min(plain, stiff), 1e30);
    return {left / count,
            stiff < plain ? Recipe::chebyshev(stiffness / count) : Recipe::runge_kutta()};
}

void answer_jolt(State& state, const Scene& scene, Scratch& scratch) {
    state.has_jolt = true;
    pin_velocity(state.velocity, scratch);
    std::swap(state.level_pressure(), *state.jolt);
    state.solve = {};
    Projection(state, scene, scene.time.step, scratch).finish();
    std::swap(state.pressure, *state.jolt);
    feel_pressure(state, *state.jolt, scene.time.step, scratch);
    state.jolted = false;
}

/// What gravity acts on is taken to the middle of the substep, which makes buoyancy second order.
void carry_ahead(State& state, const Scene& scene, double dt, Scratch& scratch) {
    Progress& progress = state.progress;
    if (state.temperature)
        carry_heat(state, scene, std::exchange(progress.heat_behind, -dt / 2) + dt / 2, scratch);
    if ((scratch.load && scene.ink.weight != 0) ||
        progress.ink_behind > (substeps_for_ink - 0.5) * dt)
        carry_ink(state, scene, std::exchange(progress.ink_behind, -dt / 2) + dt / 2, scratch);
}

/// The stages have felt the last pressure. It is taken out again, for the projection finds all of
/// the new one.
void take_stages(State& state, std::span<const Field> last, float share, const Field* pressure,
                 double dt, Scratch& scratch) {
    scratch.team.for_blocks(state.pressure.grid(), [&](Rows rows) {
        const Row first = rows.first();
        for (int axis = 0; axis < std::ssize(last); ++axis) {
            Field& component = state.velocity[axis];
            const auto gradient = gradient_terms(state.pressure, is_staggered(state.velocity), axis,
                                                 first, pressure ? dt : 0);
            const std::array terms{gradient[0], gradient[1], Term{last[axis].row(first), share},
                                   Term{component.row(first), 1 - share}};
            combine_rows(component, std::span(terms).first(share == 1 ? 3 : 4), 0, rows);
            if (scratch.solids)
                for (const Row row : rows) scratch.solids->velocity[axis].pin_row(component, row);
            component.renew_ghosts(rows);
        }
    });
}

} // namespace

void begin_substep(State& state, const Scene& scene, Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    if (state.jolted) answer_jolt(state, scene, scratch);
    if (!state.has_jolt && state.progress.substeps == 0) state.jolt->clear();
    const double force_share = thinning(scene, grid);
    const Plan plan =
        plan_substep(state, scene, force_share * weigh_fluid(state, scene, scratch), scratch);
    double dt = plan.dt;
    // A pressure that does not fit would set still fluid going. A very short substep finds one.
    if (!std::exchange(state.primed, true) && is_incremental(scene) &&
        is_staggered(state.velocity) && (scratch.load || scratch.solids))
        dt *= priming_share;
    state.progress.substep = dt;

    carry_ahead(state, scene, dt, scratch);
    weigh_fluid(state, scene, scratch);
    apply_drags(state.velocity, scene, scene.fluid.fade, force_share * dt, scratch.team);
    slow_backflow(state.velocity, scene, force_share * dt);
    const Change change{staged(scene.fluid.viscosity, scene, grid) * dt / (grid.h * grid.h),
                        &*scratch.push, dt,
                        scratch.solids ? scratch.solids->velocity.data() : nullptr};
    const auto make_stages = [&](const Field* pressure) {
        add_acceleration(*scratch.push, 0, force_share, pressure, scene,
                         state.time - state.progress.left + dt / 2, scratch);
        return integrate(state.velocity, scratch.velocity, *scratch.predicted_velocity, plan.recipe,
                         change, scratch);
    };
    // After a violent change, the last pressure can be so wrong that it takes the stages past what
    // is stable. They are then made again without it.
    const Field* pressure = is_incremental(scene) ? &state.pressure : nullptr;
    auto last = make_stages(pressure);
    if (pressure && !(fastest_crossing(last, scratch) * dt < 2 * most_cells * grid.h))
        last = make_stages(pressure = nullptr);
    take_stages(state, last, plan.recipe.share(), pressure, dt, scratch);
}

bool end_substep(State& state, const Scene& scene, const Scratch& scratch) {
    const Grid& grid = state.pressure.grid();
    Progress& progress = state.progress;
    const double felt = progress.substep / thinning(scene, grid);
    feel_pressure(state, state.pressure, felt, scratch);
    feel_friction(state, staged(scene.fluid.viscosity, scene, grid) * felt, progress.substep,
                  scratch);
    progress.left -= progress.substep;
    progress.ink_behind += progress.substep;
    progress.heat_behind += progress.substep;
    ++progress.substeps;
    if (!(progress.left > 0 && std::isfinite(state.solve.right_side))) return false;
    state.last_step.lagging = state.last_step.lagging || progress.substeps == most_substeps;
    return progress.substeps < most_substeps;
}

} // namespace whorl::cpu
