#pragma once

#include "method/simulation.h"

// The sources and the sinks of liquid while it runs: taps, drains, inflows and the pointer.
namespace whorl::liquid {

/// A tap keeps its disc full. So it pours 2 × radius × speed a second into empty space, and under
/// the surface it only pumps. This adds the new particles to the transfer's sums.
void run_taps(const Simulation& sim);
/// Gives the liquid in each tap's disc the tap's velocity.
void impose_tap_velocities(const Simulation& sim);
/// Adds the particles that have entered through the inflows, likewise.
void run_inflows(const Simulation& sim);
/// Removes the particles in the drains' discs.
void run_drains(const Simulation& sim);
/// Whether a point, in cells, is in the disc of an open drain.
[[nodiscard]] bool is_in_drain(const Simulation& sim, glm::vec2 at);

/// The longest substep in which no tap's liquid moves further than its radius.
[[nodiscard]] double longest_substep_of_taps(const Simulation& sim);
[[nodiscard]] bool has_open_tap(const Simulation& sim);

/// Fills the band along a stroke with liquid, or empties it, as the brush says.
void pour_or_drain(const Simulation& sim, const Stir& stir);

} // namespace whorl::liquid
