#pragma once

#include "cpu/poisson/red_black_sweeps.h"
#include "method/poisson/multigrid.h"

namespace whorl::cpu {

/// Runs the V-cycle of `Multigrid` with the CPU's kernels. On each level, prolongation and all the
/// sweeps travel through the grid as one wavefront. On the finest, so does the restriction of the
/// residual for the next cycle.
class WavefrontMultigrid : public Multigrid {
public:
    using Multigrid::Multigrid;

    /// Calls `assemble` for each row to fill in its b, and its x unless `from_zero`, and restricts
    /// the residual. From zero, x is not read before the first cycle has written it, and the rows'
    /// norms are not set.
    void begin(Equation& equation, bool from_zero, RowWork assemble, const Team& team);
    /// One V-cycle after that. It leaves the ghost cells and the rows' norms up to date.
    void cycle(Equation& equation, const Team& team);
    /// Sets x, with its ghost cells, by one V-cycle from zero.
    void precondition(Equation& equation, const Team& team);

private:
    bool from_zero_ = false;
};

} // namespace whorl::cpu
