#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Solves ∇²p = ∇·u / dt and subtracts dt ∇p from the velocity. The whole of it, or its parts in
/// order, give the same bits. Each brings the state's `solve` and its report up to date.
class Projection {
public:
    Projection(State& state, const Scene::Pressure& settings, double dt, Scratch& scratch);

    /// All that is left to do.
    void finish();

    /// Sets the equation up, unless that is done.
    void pose();
    /// Makes up to `most` more sweeps, iterations or cycles.
    void iterate(int most);
    /// Subtracts the gradient, and stores the pressure.
    void correct();

    /// The pressure that the solve has come to so far, with some constant added.
    void show_pressure(Field& pressure) const;

private:
    void begin(bool leave_x_blank);
    void note_posed(const Norms& norms);
    void sweep(int count);
    void iterate_once();
    void restart();
    void commit_row(int y);
    void note_commit();
    void close();
    void report();
    [[nodiscard]] Relaxation relaxation() const;
    [[nodiscard]] float warm_share() const;
    [[nodiscard]] double target() const;

    State& state_;
    Solve& solve_;
    const Scene::Pressure& settings_;
    Scratch& scratch_;
    Equation& equation_;
    const Grid& grid_;
    float to_pressure_;
};

} // namespace whorl::cpu
