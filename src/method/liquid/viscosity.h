#pragma once

#include "grid/field.h"

#include <array>

namespace whorl {
struct Simulation;
}

namespace whorl::liquid {

/// Backward Euler for the whole viscous stress, 2νD, with no traction on the free surface. As in
/// Batty and Bridson (2008), the new velocity minimises
///
///     Σ mass (u − u₀)² + ν dt (2 Σ D:D + Σ friction (u − the wall's velocity)²),
///
/// where the strain rate D is summed over the liquid alone. So a drop spins without loss, a wave
/// decays at its true rate, and honey buckles. Conjugate gradients solve for both components.
class Viscosity {
public:
    explicit Viscosity(const Field& like);

    /// Finds the change that the viscosity makes to the state's velocity in the present substep,
    /// and gives the bodies their part of the momentum.
    void solve(const Simulation& sim);
    /// Adds that change to a velocity.
    void add_change(Velocity& velocity) const;

private:
    using Pair = std::array<Field, 2>;

    void assemble(const Simulation& sim, float number);
    void add_friction(const Simulation& sim, float number);
    /// Writes the viscous part of the operator's product with (u, v) to `product_`.
    void multiply(const Field& u, const Field& v);
    void iterate(const Simulation& sim);
    void push_bodies(const Simulation& sim, float number) const;

    Patch patch_;
    Field cell_weights_;   ///< The diffusion number, where the normal strains count.
    Field corner_weights_; ///< The same for the shear.
    Pair normal_stress_;
    Field shear_stress_;
    Pair masses_;           ///< With the friction.
    Pair inverse_diagonal_; ///< It is zero at the faces that are not unknowns.
    Pair change_;
    Pair residual_;
    Pair direction_;
    Pair product_;
};

} // namespace whorl::liquid
