#pragma once

#include "cpu/pressure/convergence.h"
#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Solves ∇²p = ∇·u / dt and subtracts dt ∇p from the velocity. The whole of it, or its parts in
/// order, give the same bits. Each brings the state's `solve` and its report up to date.
class Projection {
public:
    /// For the step or the substep that is under way.
    Projection(State& state, const Scene& scene, Scratch& scratch);
    /// For a change of the velocity that has come about in `dt`.
    Projection(State& state, const Scene& scene, double dt, Scratch& scratch);

    [[nodiscard]] double dt() const { return dt_; }

    /// All that is left to do. If the step is unwatched, it may leave the solve `unaccounted`.
    void finish();
    /// Finds the residual and stores the pressure of such a solve, to the same bits.
    void account();

    /// Sets the equation up, unless that is done.
    void pose();
    /// Makes up to `most` more sweeps, iterations or cycles.
    void iterate(int most);
    /// Subtracts the gradient, and stores the pressure.
    void correct();

    /// The pressure that the solve has come to so far, with some constant added.
    void show_pressure(Field& pressure) const;

private:
    void guess_rows(float warm, CheckerField& x, Rows rows) const;
    void account_for_rows(Rows rows);
    void close_account();
    void begin(bool leave_x_blank);
    void pose_around_solids(bool gauge);
    void sweep(int count);
    void iterate_once();
    void restart();
    void commit_rows(Rows rows);
    void note_commit();
    void close();
    [[nodiscard]] Relaxation relaxation() const;
    [[nodiscard]] float warm_share() const;

    State& state_;
    Solve& solve_;
    Scene::Pressure settings_;
    Convergence convergence_;
    double dt_;
    double step_;
    bool in_substeps_;
    bool incremental_;
    bool by_cycles_; ///< Multigrid by itself, not inside conjugate gradients.
    bool plain_;     ///< Each row can be posed by itself.
    Scratch& scratch_;
    Equation& equation_;
    const Grid& grid_;
    float to_pressure_;
};

} // namespace whorl::cpu
