#pragma once

#include "cpu/parallel/team.h"
#include "method/poisson/poisson.h"

namespace whorl::cpu {

// Jacobi and lexicographic Gauss-Seidel. Each makes `sweeps` sweeps, and leaves the ghost cells and
// the rows' norms up to date. `spare` is working space as large as x.

/// Damped Jacobi: x += damping × residual / diagonal, in all cells at once.
void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare, const Team& team);

/// The same as one wavefront with `assemble` and `collect`, as for `relax`. `assemble` fills in
/// rows of b, and of the x that it is given.
void sweep_jacobi(Equation& equation, int sweeps, RedBlackField& spare,
                  FunctionRef<void(RedBlackField&, Rows)> assemble, FunctionRef<void(Rows)> collect,
                  const Team& team);
/// Without damping, a checkerboard error would only change its sign.
inline constexpr float jacobi_damping = 0.8F;

/// Gauss-Seidel from left to right and from the bottom up. It cannot be shared among threads.
void sweep_in_row_order(Equation& equation, int sweeps, RedBlackField& spare, const Team& team);

/// Red-black sweeps, over-relaxed by `omega`, of only the range that `swept` gives for each row and
/// a few cells beside it. It runs on one thread, and leaves the ghost cells up to date, but not the
/// norms.
void sweep_locally(Equation& equation, int sweeps, float omega, FunctionRef<Span(Row)> swept,
                   const Team& team);

} // namespace whorl::cpu
