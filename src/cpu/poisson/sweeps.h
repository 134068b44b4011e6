#pragma once

#include "cpu/parallel/team.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// Each makes `sweeps` sweeps, and leaves the ghost cells and the rows' norms right.
// `spare` is as large as x.

/// x += damping × residual / diagonal, in all cells at once.
void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare, const Team& team);

/// The same in one trip with what comes before and after, as `relax` has it. `pose` fills in rows
/// of b, and of the x that it is given.
void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare,
                  FunctionRef<void(RedBlackField&, Rows)> pose, FunctionRef<void(Rows)> collect,
                  const Team& team);
/// Undamped, a checkerboard would only change its sign.
inline constexpr float jacobi_damping = 0.8F;

/// Gauss-Seidel from left to right and from the bottom up. It cannot be shared among threads.
void sweep_in_row_order(Equation& equation, int sweeps, RedBlackField& spare, const Team& team);

} // namespace whorl::cpu
