#pragma once

#include "cpu/integrate.h"
#include "cpu/state.h"

#include <algorithm>

namespace whorl::cpu {

/// How a substep takes the velocity through its stages, and how long it may be for that.
///
/// The stages are not projected. They feel the last substep's pressure, and one projection follows.
/// An error in that pressure gives the stages a divergence, which they advect, and which the
/// projection turns into the next pressure's error. In a uniform stream, stages that multiply
/// a mode of the velocity by R(z) multiply a mode of that error by 1 − (R(z) − 1) / z. Here z is dt
/// times the rate at which an irrotational mode changes, and that depends on the form of the
/// advection term: ∇·(uu) − a u ∇·u moves such a mode at (2 − a) times the stream's speed. So the
/// skew-symmetric form, with a = ½, is stable only to a CFL number of √3 / 1.5, although its
/// velocity alone would be stable to √3.
struct MomentumScheme {
    /// The largest (|u| + |v| + |w|) dt / h for the three Runge-Kutta stages, with no viscosity.
    double cfl_limit;
    /// The same where the cell Reynolds number is 11 or less.
    double viscous_cfl_limit;
    /// The largest viscous decay rate times dt for them. Past it, Chebyshev stages take over.
    double stiffness_limit;
    /// As `Recipe::runge_kutta` takes it.
    float first_rate;
    /// Of the advection term in the last of the three stages. With upwind fluxes the others are
    /// advective.
    Change::Form last_form;

    /// The limit between those two. It rises by 1.6 ν dt / h², which is under what the analysis
    /// allows.
    [[nodiscard]] double cfl_limit_at(double cell_reynolds) const {
        return cell_reynolds > 11
                   ? std::min(cfl_limit / (1 - 1.6 / cell_reynolds), viscous_cfl_limit)
                   : viscous_cfl_limit;
    }

    /// The CFL limit of the Chebyshev stages.
    static constexpr double chebyshev_cfl_limit = 1;
};

[[nodiscard]] MomentumScheme momentum_scheme(const Scene& scene, const State& state);

/// Makes the stages of `recipe` from `velocity`, and returns the last. `change.push` must be the
/// scratch's, which this may overwrite.
[[nodiscard]] std::span<Field> integrate_momentum(Velocity& velocity, const MomentumScheme& scheme,
                                                  const Recipe& recipe, Change change,
                                                  Scratch& scratch);

} // namespace whorl::cpu
