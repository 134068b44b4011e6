#pragma once

#include "method/simulation.h"

// Adding and removing particles, with their entries in the ledgers of the volume and the scalars.
namespace whorl::liquid {

/// What the liquid of a source carries: the stored value of each channel of each scalar.
using Contents = PerScalar<std::array<float, 3>>;

/// Liquid at the ambient values, with no ink.
[[nodiscard]] Contents plain_contents(const State& state);

/// Appends a particle, and credits what it holds to `entry`. Returns its index.
std::size_t add_particle(const Simulation& sim, glm::vec2 at, float volume,
                         const Contents& contents, double Ledger::* entry);
/// Debits what a particle holds to `entry`, and empties it for `Particles::remove_empty`.
void take_particle(const Simulation& sim, std::size_t k, double Ledger::* entry);

/// The integral of the mean of a scalar's channels over the particles.
[[nodiscard]] double carried_amount(const Simulation& sim, const Scalar& scalar);

/// Wraps a position through the periodic boundaries, and keeps it below the last edges.
[[nodiscard]] glm::vec2 wrapped_into_box(const Discretization& setup, glm::vec2 at);

/// What each particle carries of one channel of a scalar.
[[nodiscard]] inline std::span<float> values_of(const Simulation& sim, const Scalar& scalar,
                                                std::size_t channel) {
    LiquidState& liquid = *sim.state.liquid;
    return liquid.particles[liquid.first_channels[scalar.index] + channel];
}

} // namespace whorl::liquid
