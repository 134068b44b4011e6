#pragma once

#include "base/function_ref.h"
#include "cpu/pressure/poisson.h"
#include "cpu/state.h"

namespace whorl::cpu {

/// Follows a pressure solve by its norms alone, and says when it is finished. Both engines go by
/// it.
class Convergence {
public:
    Convergence(Records& records, const Scene::Pressure& settings)
        : records_(records), solve_(records.solve), settings_(settings) {}

    void note_posed(const Norms& norms);
    /// Then: finds whether there is anything to solve. With `always`, a start that is good enough
    /// still gets an iteration. Returns whether x must be made zero.
    [[nodiscard]] bool open(bool from_zero, bool always);

    /// Returns how many of the sweeps that are left are to be made now.
    [[nodiscard]] int take_sweeps(int most);
    void note_cycle(const Norms& norms);
    /// A step of conjugate gradients, which have only a running `residual`. `judge` finds the true
    /// one.
    void note_descent(double residual, bool by_multigrid, FunctionRef<double()> judge);
    /// x has been committed, and the solve goes on from zero.
    void note_restart();
    /// The bodies press on sealed fluid if its sum, `excess`, was more than passes two faces.
    void note_excess(double excess, double fastest_body);

    /// Brings the step's residual and iterations up to date.
    void report();
    /// Says whether it has reached its tolerance.
    void close();

private:
    [[nodiscard]] double target() const;
    void count_iteration();

    Records& records_;
    Solve& solve_;
    Scene::Pressure settings_;
};

} // namespace whorl::cpu
