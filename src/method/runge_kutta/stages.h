#pragma once

#include "method/runge_kutta/coefficients.h"

#include <vector>

namespace whorl {

/// The coefficient a of the advection term ∇·(uu) − a u ∇·u, away from solids. All forms are the
/// same where there is no divergence.
enum class AdvectionForm {
    skew_symmetric, ///< a = ½, which conserves the kinetic energy.
    advective,      ///< a = 1.
    over_advective, ///< a = 1½.
};

/// What one sample of the velocity gives a body, over the volume of a cell.
struct SampleImpulse {
    float momentum = 0;
    float angular_momentum = 0;
};
/// That of the stages, for each component and each of its cut samples in order.
using StageImpulses = std::array<std::vector<SampleImpulse>, 3>;

/// The explicit stages that take the velocity through one substep.
struct MomentumStages {
    RungeKuttaCoefficients coefficients;
    double dt;
    double diffusion_number; ///< ν dt / h².
    /// Of the last of three Runge-Kutta stages with upwind fluxes. Their other stages are
    /// advective, and central fluxes are always skew-symmetric.
    AdvectionForm last_form;
    bool with_last_pressure; ///< They include the gradient of the last substep's pressure.
};

} // namespace whorl
