#pragma once

#include "base/function_ref.h"
#include "cpu/splat.h"
#include "cpu/state.h"
#include "whorl/command.h"
#include "whorl/scene.h"

namespace whorl::cpu {

/// What puts splats on a state's fields, or on those that stand for them on a graphics card.
struct Painter {
    /// It enters the ink that it adds in the ledger.
    FunctionRef<void(std::span<Field>, const Splat&)> splat;
    FunctionRef<double()> ink; ///< How much there is.
};

/// Calls `work` with the CPU's painter.
void with_kernels(State& state, Scratch& scratch, FunctionRef<void(const Painter&)> work);

// These reach around a seam. Heat is added as ink is. The state must have the fields that they
// touch.

/// The scene's emitters, for `seconds` from the time `begin` on.
void apply_emitters(State& state, const Scene& scene, double begin, double seconds,
                    const Painter& painter);

/// The scene's strokes for one step, and its emitters for all of that but the `unemitted` part.
void apply_sources(State& state, const Scene& scene, Solver::Interval interval,
                   const Painter& painter);

/// Lets `emitter` act for `seconds`. With w its weight, ink gains rate × w × color × seconds, and
/// the velocity goes the share 1 − exp(−drive × w × seconds) of the way to the emitter's.
void emit(State& state, const Emitter& emitter, double seconds, const Painter& painter);

/// With g the Gaussian of the distance from the path's line, and s the share of the brush that
/// passes over a cell, ink gains ink × g × s × color. The velocity goes the share 1 − (1 − kg)^s of
/// the way to the pointer's. Over a whole drag s adds up to 1, however the drag is cut.
/// k is the strength, up to `max_grip`; a strength past that scales the pointer's velocity.
void stir(State& state, const Stir& stir, const Painter& painter);

/// Short of 1, or the first faint touch of the brush would already set the velocity in full.
inline constexpr double max_grip = 0.99;

/// Lengths a second. A faster pointer counts as this fast.
inline constexpr double max_pointer_speed = 1e6;

} // namespace whorl::cpu
