#pragma once

#include "method/simulation.h"

// Emitters and strokes, which add to the scalars and drive the velocity. They reach across periodic
// boundaries. The state must have the fields that they touch.
namespace whorl {

/// Applies the scene's strokes for one step, and its emitters for all of it but the `unemitted`
/// part.
void apply_sources(const Simulation& sim, StepInterval interval);

/// Applies the scene's emitters for `seconds` from the time `begin` on.
void apply_emitters(const Simulation& sim, double begin, double seconds);

/// Applies one emitter for `seconds`. With w its Gaussian weight, ink gains rate × w × color ×
/// seconds, and the velocity goes the fraction 1 − exp(−drive × w × seconds) of the way to its own.
void emit(const Simulation& sim, const Emitter& emitter, double seconds);

/// Applies one segment of a stroke. With g and s as for a `Splat`, ink gains ink × g × s × color,
/// and the velocity goes the fraction 1 − (1 − kg)^s of the way to the pointer's. Over a whole
/// stroke s adds up to 1, however it is cut into segments. k is the brush's strength, up to
/// `max_brush_strength`; a greater strength scales the pointer's velocity instead.
void stir(const Simulation& sim, const Stir& stir);

/// The limit is under 1, or the faintest touch of the brush would set the velocity in full.
inline constexpr double max_brush_strength = 0.99;

/// In lengths a second. A faster pointer counts as this fast.
inline constexpr double max_pointer_speed = 1e6;

} // namespace whorl
