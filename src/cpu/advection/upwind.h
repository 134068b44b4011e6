#pragma once

#include "cpu/advection/upwind_stencils.h"
#include "cpu/parallel/workers.h"

#include <span>

namespace whorl::cpu {

/// More work on a block of rows, while that is in the cache. It may use the first three spare rows.
using BlockWork = FunctionRef<void(Rows, Strip)>;

/// The deferred correction that turns the central fluxes of `integrate` into the fifth-order
/// upwind-biased fluxes of Wicker and Skamarock (2002):
///
///     to = acceleration − ∇·G
///
/// G is the fifth-order flux less the central one. With w the speed through a face, and s the
/// second difference of the component, it is w (2 s₋₁ − 9 s₀ − 3 s₁) / 60, where sample 0 is just
/// upwind of the face and sample 1 just downwind. Second differences that `UpwindStencils`
/// omits count as zero, and so does G on a face between two samples whose differences it omits.
///
/// Beside a Dirichlet edge it also corrects the viscous stress, from that of a straight line to
/// that of a parabola through the edge's value and the two nearest samples. With advection this
/// accurate, that stress would be the largest error.
///
/// `to` may be `acceleration`, and its ghost cells are left undefined. `after_block` is called for
/// each block of it that is done.
void add_upwind_correction(
    std::span<Field> to, std::span<const Field> acceleration, std::span<const Field> velocity,
    double viscosity, UpwindBuffers& buffers, Workers& workers,
    BlockWork after_block = [](Rows, Strip) {});

} // namespace whorl::cpu
