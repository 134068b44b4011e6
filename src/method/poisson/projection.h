#pragma once

#include "method/simulation.h"

namespace whorl {

/// The pressure projection. It solves the Poisson equation ∇²p = ∇·u / dt and subtracts dt ∇p from
/// the velocity, which makes it free of divergence. The pressure's boundary conditions are given by
/// `pressure_condition` in discretization.cpp.
///
/// Its progress is kept in the state's `solve`, so the window can run it a part at a time:
/// `assemble`, `iterate` and `correct`, in that order, give the same bits as `run`.
class Projection {
public:
    /// For the step or the substep that is under way.
    explicit Projection(const Simulation& sim);
    /// For a change of the velocity that has come about in `dt`.
    Projection(const Simulation& sim, double dt);

    /// Does all that is left. If `may_defer`, it may leave the pressure and the residual for
    /// `complete_deferred`, which gives the same bits.
    void run(bool may_defer = false);
    void complete_deferred();

    /// Sets up the equation, unless that is done.
    void assemble();
    /// Makes up to `max_count` more sweeps, iterations or V-cycles.
    void iterate(int max_count);
    /// Subtracts the gradient and stores the pressure.
    void correct();

    [[nodiscard]] double dt() const { return dt_; }
    [[nodiscard]] PoissonProblem problem() const;

private:
    void begin(bool iterates_next);
    void iterate_once();
    void finish_fused();
    void mark_applied();
    void finish();
    void report() const;

    const Simulation& sim_;
    PoissonBackend& backend_;
    PressureSolve& solve_;
    double dt_;
    bool impulsive_ = true; ///< No time passes, so no force acts on the free bodies.
    bool fixed_cycles_;
    Scene::Pressure settings_;
    Convergence convergence_;
};

} // namespace whorl
