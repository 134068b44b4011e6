#pragma once

#include "whorl/session.h"

namespace whorl::analysis {

struct ViscosityMeasurement {
    double asked = 0;    ///< The scene's kinematic viscosity.
    double measured = 0; ///< Negative if the vortex gained energy, as under confinement.
    double speed = 0;    ///< The vortex's peak speed. Numerical viscosity grows with it.
};

/// Measures the effective viscosity, physical plus numerical, of the session's method. A
/// Taylor-Green vortex decays in the empty box, with no forces or wall friction, and ν follows from
/// its energy, E = E₀ exp(−2 ν k² t). It stops early after `seconds` of wall time. Throws as
/// `Session::fork` and `step` do.
[[nodiscard]] ViscosityMeasurement measure_viscosity(const Session& session, double seconds = 1);

} // namespace whorl::analysis
