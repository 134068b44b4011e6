#pragma once

#include "grid/field.h"
#include "method/flow_solver.h"

#include <memory>
#include <span>
#include <vector>

// The operators read plain numbers from the solver's scene. Where a key has a formula, the
// functions here write its present value there, and into the boundary conditions of the fields.
//
// The edges' speeds follow the Runge-Kutta stages, and the forces the substeps. The other keys keep
// the value of the middle of the step, for which the substeps were made stable.
namespace whorl {

struct Simulation;

/// An edge's speed beside each sample, for a formula that depends on the position.
struct EdgeTable {
    std::shared_ptr<const Expression> expression; ///< What it was computed from, and for when.
    double time = 0;
    std::vector<float> speeds;
    double largest = 0; ///< The speed of the largest magnitude.
};

/// Throws `BlowUp` if a formula is out of bounds at the start, the middle or the end of a step.
void check_formulas(const Simulation& sim, StepInterval interval);

/// Evaluates the formulas for the stage that comes next. The times follow from the state, so a
/// restored state gets the same values.
void evaluate_formulas(const Simulation& sim);
/// The same for the first stage of a step that has just begun.
void evaluate_formulas_for_step(const Simulation& sim);
/// The same for the Runge-Kutta stages, once the length of the substep has been chosen.
void evaluate_formulas_for_substep(const Simulation& sim);

[[nodiscard]] bool has_unsteady_edge_speed(const Scene& scene);
/// Gives the edges of a stage's `velocity` their speeds at a fraction of the present substep. With
/// the speeds of any one time in all the stages, a viscous layer would be only first order.
void set_edge_speeds(const Simulation& sim, std::span<Field> velocity, double fraction);

/// The largest speed that a formula gives the middle of a sliding wall in the rest of the step.
[[nodiscard]] double coming_wall_speed(const Simulation& sim);

} // namespace whorl
