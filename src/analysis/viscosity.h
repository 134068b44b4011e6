#pragma once

#include "whorl/session.h"

namespace whorl::analysis {

struct ViscosityTrial {
    double asked = 0;
    double measured = 0; ///< Negative if the vortex gained energy, as under confinement.
    double speed = 0;    ///< The vortex's peak speed. Numerical viscosity grows with it.
};

/// Lets a Taylor-Green vortex that fills the box decay under the session's method, with no objects,
/// forces or friction at the walls, and reads the viscosity from its energy, E = E₀ exp(−2 ν k² t).
/// It stops early after `seconds` of wall time. Throws as `Session::fork` and `step` do.
[[nodiscard]] ViscosityTrial measure_viscosity(const Session& session, double seconds = 1);

} // namespace whorl::analysis
