#pragma once

#include "base/function_ref.h"
#include "grid/field.h"
#include "method/runge_kutta/coefficients.h"

#include <optional>
#include <span>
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

/// Gives the edges of a velocity their speeds at a fraction of the substep.
using EdgeSpeedSetter = FunctionRef<void(std::span<Field> velocity, double fraction)>;

/// The explicit stages that take the velocity through one substep.
struct MomentumStages {
    RungeKuttaCoefficients coefficients;
    double dt;
    double diffusion_number; ///< ν dt / h².
    /// Of the last of three Runge-Kutta stages with upwind fluxes. Their other stages are
    /// advective, and central fluxes are always skew-symmetric.
    AdvectionForm last_form;
    bool with_last_pressure; ///< They include the gradient of the last substep's pressure.
    std::optional<EdgeSpeedSetter> set_edges{}; ///< If the speed of an edge varies in time.
};

} // namespace whorl
