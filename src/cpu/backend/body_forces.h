#pragma once

#include "cpu/backend/buffers.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/reductions.h"
#include "method/state.h"

namespace whorl::cpu {

/// The temperature that feels no buoyancy in the Boussinesq approximation. It is that of the
/// outside if the outflows give one. Otherwise it is the ambient, or the nearest that the fluid now
/// has, so that evenly warm fluid feels no force. `stored_range` measures the stored temperature.
[[nodiscard]] double reference_temperature(const State& state, const Scene& scene,
                                           FunctionRef<ValueRange()> stored_range);

/// Sets the scratch's `load` from the ink and the heat, and its outside pressure from that. Returns
/// a bound on the |x| + |y| + |z| of the acceleration by gravity and turbulence.
double weigh_fluid(const State& state, const Scene& scene, Scratch& scratch);

/// to = keep × to + gain × the acceleration by gravity and turbulence at `time`, less the gradient
/// of `pressure` if there is one. It takes the load as `weigh_fluid` left it, and renews the ghosts
/// unless `keep` is 0.
void add_acceleration(Velocity& to, float keep, double gain, const Field* pressure,
                      const Scene& scene, double time, Scratch& scratch);

/// `weight` × the gradient of `pressure`, along a row of a component.
[[nodiscard]] std::array<Term, 2> gradient_terms(const Field& pressure, bool staggered, int axis,
                                                 Row row, double weight);

/// Lets the wind pull for `dt`, and the velocity fade at the rate `fade`.
void apply_drags(Velocity& velocity, const Scene& scene, double fade, double dt, const Team& team);

} // namespace whorl::cpu
