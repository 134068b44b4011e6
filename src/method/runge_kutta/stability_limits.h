#pragma once

#include "method/simulation.h"

#include <algorithm>

namespace whorl {

/// The CFL limit and the viscous limit of a substep, for the scene's flux form. The CFL number is
/// (|u| + |v| + |w|) dt / h, and the limit is the largest at which the stages are stable.
///
/// The stages are not projected. They include the last substep's pressure, and one projection
/// follows. An error in that pressure gives the stages a divergence, which they advect, and which
/// the projection turns into the next pressure's error. In a uniform stream, stages that multiply
/// a mode of the velocity by R(z) multiply a mode of that error by 1 − (R(z) − 1) / z. Here z is dt
/// times the rate at which an irrotational mode changes, and that depends on the form of the
/// advection term: ∇·(uu) − a u ∇·u moves such a mode at (2 − a) times the stream's speed. So the
/// skew-symmetric form, with a = ½, is stable only to a CFL number of √3 / 1.5, although its
/// velocity alone would be stable to √3.
struct StabilityLimits {
    double cfl_limit;         ///< For the three Runge-Kutta stages, with no viscosity.
    double viscous_cfl_limit; ///< For them, at a cell Reynolds number of 11 or less.
    /// The limit on the stiffness, which is dt times the fastest viscous decay, 4 × axes × ν / h².
    double stiffness_limit;
    // The choices for which the limits hold.
    float first_stage_rate;
    AdvectionForm last_form;

    /// Viscosity raises the CFL limit by 1.6 ν dt / h², up to `viscous_cfl_limit`. That is a little
    /// less than the analysis allows.
    [[nodiscard]] double cfl_limit_at(double cell_reynolds) const {
        return cell_reynolds > 11
                   ? std::min(cfl_limit / (1 - 1.6 / cell_reynolds), viscous_cfl_limit)
                   : viscous_cfl_limit;
    }

    /// The CFL limit of the Chebyshev stages, which take over where the viscosity is stiff.
    static constexpr double chebyshev_cfl_limit = 1;
};

[[nodiscard]] StabilityLimits stability_limits(const Simulation& sim);

/// The length of a substep, and the stages that are stable for it.
struct Substep {
    double dt = 0;
    RungeKuttaCoefficients coefficients;
};

/// Cuts `seconds` into the fewest equal substeps that stay under the limits, with either three
/// Runge-Kutta stages or Chebyshev stages. `speed` and `acceleration` are bounds of the sums of the
/// magnitudes of their components.
[[nodiscard]] Substep longest_stable_substep(const Simulation& sim, double seconds, double speed,
                                             double acceleration);

/// The part of a diffusivity that the stages integrate. It is zero unless the diffusion scheme is
/// Runge-Kutta, and is capped at the value that evens out the whole box within a step.
[[nodiscard]] double staged_diffusivity(const Simulation& sim, double diffusivity);

} // namespace whorl
