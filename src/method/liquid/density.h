#pragma once

#include "method/simulation.h"

// The particles' density on the grid, which gives the free surface and holds the volume.
namespace whorl::liquid {

/// Σ weight × volume × value around each cell's centre. Without values, each counts as 1.
void spread_particles(const Particles& particles, std::span<const float> values, Field& sums);
/// Turns Σ weight × volume, which the state's density holds, into the density.
void normalise_density(const Simulation& sim);
/// Finds the density and the free surface again, after particles have been added or removed.
void measure_density(const Simulation& sim);
/// Derives the container and the free surface from the state, which it leaves as it is.
void update_free_surface(const Simulation& sim);

/// Lets the density's bias fade where the liquid moves.
void fade_bias(const Simulation& sim);

/// Advection is not exactly free of divergence, so particles bunch up and the liquid would shrink.
/// As in Kugelstadt and others (2019), one more Poisson equation gives the displacement whose
/// divergence is the density's error. It moves the particles, and leaves their velocity alone.
void correct_density(const Simulation& sim);

/// The share of the open space in each cell that the liquid fills. Inside the liquid it is 1,
/// whatever the density is, so a liquid that has been compressed measures less.
void find_filled_shares(const Simulation& sim, Field& shares);
/// The same as a share of the whole cell.
void find_volume_fractions(const Simulation& sim, Field& fractions);

} // namespace whorl::liquid
