#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

/// Vorticity confinement, where `amount` is its rate × dt. It pins the velocity in solids too.
void confine(Engine& engine, double amount);
/// Gives the velocity inside each solid the body's, and renews the ghosts.
void pin_velocity(Engine& engine);
/// Sticking to surfaces, the wind, backflow, buoyancy and turbulence.
void add_body_forces(Engine& engine, const Scene& scene);

/// Downloads the velocity beside the solids, for the host to find the forces on them.
void fetch_cut_samples(Engine& engine);

} // namespace whorl::gpu
