#pragma once

#include "base/function_ref.h"
#include "method/poisson/poisson.h"
#include "whorl/scene.h"

namespace whorl {

/// How far a pressure solve has got. The sums are over the grid, in the units of its equation.
///
/// The rounding of x alone leaves a residual of about 1e-7 x, and for a mode as large as the box x
/// is resolution² times b. Near that floor the solve uses iterative refinement: it applies x to the
/// velocity and the pressure, and solves for the rest from zero.
struct PressureSolve {
    bool assembled = false; ///< The back end holds the equation of this solve.
    bool finished = false;
    bool needs_refinement = false;
    bool applied = false;  ///< Some or all of the solution is in the velocity and the pressure.
    bool deferred = false; ///< The velocity is corrected; the pressure and residual are to come.
    int iterations = 0;
    int failures = 0;          ///< Iterations, or refinements, that hardly reduced the residual.
    int stalls = 0;            ///< Iterations since `best_residual`.
    double rhs = 0;            ///< Σ b², as it was first assembled.
    double rounding = 0;       ///< The Σ b² that the rounding of the velocity alone could make.
    double residual = 0;       ///< Σ (b − A x)² now.
    double first_residual = 0; ///< The same at the last refinement.
    double best_residual = 0;  ///< The smallest since the last refinement.
    double applied_sum = 0;    ///< Σ x, of all that has been applied.
};

/// The stopping criteria of a pressure solve, which go by its norms alone.
class Convergence {
public:
    Convergence(PressureSolve& solve, const Scene::Pressure& settings)
        : solve_(solve), settings_(settings) {}

    void note_assembly(const Norms& norms);
    /// After assembly, finds whether there is anything to solve. With `always_iterates`, even a
    /// good guess gets an iteration. Returns whether x must be set to zero.
    [[nodiscard]] bool start(bool from_zero, bool always_iterates);

    /// Returns how many of the remaining sweeps are to be made now.
    [[nodiscard]] int take_sweeps(int max_count);
    void note_cycle(const Norms& norms);
    /// `residual` comes from the recurrence. It is checked against `true_residual` before the solve
    /// stops or refines.
    void note_conjugate_gradient_step(double residual, bool with_multigrid,
                                      FunctionRef<double()> true_residual);
    void note_refinement();

    [[nodiscard]] bool has_converged() const;

private:
    [[nodiscard]] double target() const;
    void count_iteration();

    PressureSolve& solve_;
    Scene::Pressure settings_;
};

} // namespace whorl
