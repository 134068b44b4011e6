#include "method/formula_values.h"

#include "method/simulation.h"
#include "scene/edges.h"
#include "scene/formulas/formulas.h"
#include "scene/methods.h"
#include "whorl/error.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

/// The times at which the three groups of keys are evaluated.
struct FormulaTimes {
    double speeds;
    double forces;
    double others;
};

/// The end of one step and the start of the next differ by rounding. Once they are rounded alike, a
/// formula such as "t < 1 ? 0 : 1" switches only once.
double rounded_time(double time) {
    return std::max(std::round(time * 1e10) / 1e10, 0.0);
}

/// The velocity component to which the formula of a side gives its value, if there is one.
std::optional<int> driven_component(const Simulation& sim, int side) {
    for (int axis = 0; axis < sim.setup.flow.axes(); ++axis)
        if (sim.setup.velocity_boundaries[axis][side / 2].ends[side % 2].variable) return axis;
    return std::nullopt;
}

/// Calls `work(index in the edge's table, position, weight)` for the nodes of a Gauss rule over the
/// face of each sample beside a side. That gives a cubic profile exactly its flux.
template <class Work>
void for_edge_nodes(const Field& field, int side, const Work& work) {
    const Grid& grid = field.grid();
    const int normal = side / 2;
    glm::ivec3 along = cell_diagonal(grid);
    along[normal] = 0;
    const Vec3 box = grid.extent() * Vec3(cell_diagonal(grid));
    for_cells(-along, along * grid.counts(), [&](glm::ivec3 cell) {
        const std::size_t index = edge_table_index(side, grid, cell);
        const Vec3 sample = Vec3(field.boundary().wrap_or_clamp(cell, grid)) + field.offset();
        for_cells(glm::ivec3(0), along, [&](glm::ivec3 node) {
            Vec3 at = (sample + (Vec3(node) - 0.5) * std::numbers::inv_sqrt3) * grid.h;
            for (int axis = 0; axis < grid.axes(); ++axis)
                if (at[axis] < 0 && field.boundary()[axis].periodic) at[axis] += box[axis];
            at[normal] = side % 2 * box[normal];
            work(index, glm::clamp(at, Vec3(0), box), grid.is_3d() ? 0.25 : 0.5);
        });
    });
}

void update_edge_table(EdgeTable& table, const Formula& formula, const Field& field, int side,
                       double time) {
    if (!formula.parsed->uses('t')) time = 0;
    if (table.expression == formula.parsed && table.time == time) return;
    table.expression = formula.parsed;
    table.time = time;
    table.speeds.assign(edge_table_size(side, field.grid()), 0);
    for_edge_nodes(field, side, [&](std::size_t index, Vec3 at, double weight) {
        table.speeds[index] +=
            static_cast<float>(weight * value_within(formula, limit::coordinate, time, at));
    });
    table.largest = std::ranges::max(table.speeds, {}, [](float speed) { return std::abs(speed); });
}

/// Returns the speed, or for a table the speed of the largest magnitude.
double set_edge_speed(const Simulation& sim, const Formula& formula, int side, Field& component,
                      double time) {
    const int sign = speed_sign(*all_edges(sim.scene)[side], side);
    if (!formula.parsed->depends_on_position()) {
        const double speed = value_within(formula, limit::coordinate, time);
        component.set_edge_value(side, static_cast<float>(sign * speed));
        return speed;
    }
    EdgeTable& table = sim.derived.edge_tables[side];
    update_edge_table(table, formula, component, side, time);
    component.set_edge_value(side, static_cast<float>(sign));
    std::ranges::copy(table.speeds, component.edge_table(side).begin());
    return table.largest;
}

bool set_scalar_edges(const Simulation& sim) {
    bool has_any = false;
    for (Scalar& scalar : sim.state.scalars) {
        for (int side = 0; side < max_sides; ++side) {
            if (!scalar.boundary[side / 2].ends[side % 2].variable) continue;
            const double value = scalar.spec().value_at(*all_edges(sim.scene)[side]).value();
            for (Field& channel : scalar.channels)
                channel.set_edge_value(side, scalar.offset.stored(value));
            has_any = true;
        }
    }
    return has_any;
}

void evaluate_at(const Simulation& sim, FormulaTimes times) {
    if (sim.scene.formulas.empty() || !sim.evaluated) return;
    bool has_variable_edge = false;
    for (const Formula& formula : sim.scene.formulas) {
        const std::optional<int> side = side_of_key(formula.key);
        if (!side || !formula.key.ends_with("speed")) {
            evaluate_into(
                *sim.evaluated, formula,
                rounded_time(formula.key.starts_with("forces.") ? times.forces : times.others));
        } else if (const std::optional<int> axis = driven_component(sim, *side)) {
            all_edges(*sim.evaluated)[*side]->speed = set_edge_speed(
                sim, formula, *side, sim.state.velocity[*axis], rounded_time(times.speeds));
            has_variable_edge = true;
        }
    }
    has_variable_edge |= set_scalar_edges(sim);
    if (has_variable_edge) sim.backend.impose_edge_values();
}

/// A projection makes the velocity of the end of its step or substep free of divergence, so the
/// edges then have their speeds of that time.
FormulaTimes times_before(Stage stage, const Simulation& sim) {
    const State& state = sim.state;
    const double middle = state.time - sim.scene.time.step / 2;
    if (!has_substeps(sim.scene)) return {state.time, middle, middle};
    const double remaining = state.progress.remaining;
    if (stage != Stage::solve && stage != Stage::correct)
        return {state.time - remaining, middle, middle};
    const double substep = state.progress.substep;
    return {state.time - (remaining - substep), state.time - (remaining - substep / 2), middle};
}

void check_edge_speed(const Simulation& sim, const Formula& formula, double time) {
    const int side = side_of_key(formula.key).value();
    const std::optional<int> axis = driven_component(sim, side);
    if (!axis) return;
    for_edge_nodes(sim.state.velocity[*axis], side, [&](std::size_t, Vec3 at, double) {
        if (!is_within((*formula.parsed)(time, at), limit::coordinate))
            throw BlowUp(describe_bad_value(formula.key, formula, limit::coordinate, time, at),
                         {formula.key, 0.0});
    });
}

} // namespace

void check_formulas(const Simulation& sim, StepInterval interval) {
    const auto [begin, end] = interval;
    for (const double time : {begin, (begin + end) / 2, end}) {
        check_formulas_at(sim.scene, rounded_time(time), begin);
        for (const Formula& formula : sim.scene.formulas)
            if (formula.parsed->depends_on_position() &&
                (time == begin || formula.parsed->uses('t')))
                check_edge_speed(sim, formula, rounded_time(time));
    }
}

void evaluate_formulas(const Simulation& sim) {
    const double time = sim.state.time;
    evaluate_at(sim, sim.state.next == Stage::forces ? FormulaTimes{time, time, time}
                                                     : times_before(sim.state.next, sim));
}

void evaluate_formulas_for_step(const Simulation& sim) {
    evaluate_at(sim, times_before(Stage::forces, sim));
}

void evaluate_formulas_for_substep(const Simulation& sim) {
    FormulaTimes times = times_before(Stage::solve, sim);
    times.speeds = times_before(Stage::advect, sim).speeds;
    evaluate_at(sim, times);
}

bool has_unsteady_edge_speed(const Scene& scene) {
    return std::ranges::any_of(scene.formulas, [](const Formula& formula) {
        return formula.key.ends_with("speed") && formula.parsed->uses('t');
    });
}

void set_edge_speeds(const Simulation& sim, std::span<Field> velocity, double fraction) {
    const StepProgress& progress = sim.state.progress;
    const double time =
        rounded_time(sim.state.time - (progress.remaining - fraction * progress.substep));
    for (int side = 0; side < max_sides; ++side)
        if (const std::optional<int> axis = driven_component(sim, side))
            set_edge_speed(sim, *edge_formula(sim.scene, side, "speed"), side, velocity[*axis],
                           time);
}

double coming_wall_speed(const Simulation& sim) {
    double speed = 0;
    for (int side = 0; side < max_sides; ++side) {
        const Formula* const formula = edge_formula(sim.scene, side, "speed");
        if (!formula || all_edges(sim.scene)[side]->kind != EdgeKind::no_slip) continue;
        Vec3 middle = sim.setup.flow.extent() / 2.0;
        middle[side / 2] *= 2 * (side % 2);
        for (const double left : {sim.state.progress.remaining / 2, 0.0})
            speed = std::max(speed, std::abs(value_within(*formula, limit::coordinate,
                                                          sim.state.time - left, middle)));
    }
    return speed;
}

} // namespace whorl
