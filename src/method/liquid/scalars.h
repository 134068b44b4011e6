#pragma once

#include "method/simulation.h"

// A liquid's particles carry its ink and heat. The scalars' fields only show what they hold: an
// extensive scalar's amount in each cell, and an intensive one's value where there is liquid.
namespace whorl::liquid {

/// Lets the scalars fade and diffuse for a step, makes foam, and then writes their fields.
void update_scalars(const Simulation& sim);
/// Writes the scalars' fields and the foam from the particles.
void deposit_scalars(const Simulation& sim);

/// Applies a splat to the particles, and enters what it adds in the ledger.
void splat_particles(const Simulation& sim, Scalar& scalar, const Splat& splat);
/// Gives the particles the values in one of a scalar's fields, after that has been loaded.
void pick_up_channel(const Simulation& sim, const Scalar& scalar, std::size_t channel);

} // namespace whorl::liquid
