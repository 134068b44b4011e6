#pragma once

#include "base/function_ref.h"
#include "cpu/parallel/team.h"
#include "grid/red_black_field.h"

namespace whorl::cpu {

/// `work(stage, rows)` does one stage on a block of rows. The block is passed by reference: a copy
/// would defeat store forwarding, and wait for all the stores of the stage before.
using WavefrontWork = FunctionRef<void(int, const Rows&)>;

/// Runs `stages` passes over `grid` as a wavefront (temporal blocking). A stage may read what the
/// stage before it wrote in the same row and its neighbours. Each stage follows one slab behind the
/// last, so a row comes from memory once, yet every cell sees the values that whole passes would
/// give it. If the last axis is periodic, it falls back on whole passes.
void run_as_wavefront(const Grid& grid, const Boundary& boundary, int stages, WavefrontWork work,
                      const Team& team);

/// The same, and if the last axis is periodic it fills the ghost slabs of `x` after each pass.
void run_as_wavefront(RedBlackField& x, const Boundary& boundary, int stages, WavefrontWork work,
                      const Team& team);

} // namespace whorl::cpu
