#pragma once

#include "method/bodies/rigid/constraint_rows.h"
#include "method/bodies/rigid/interior_point.h"

#include <span>
#include <vector>

namespace whorl {

/// What the fluid adds to the equation of motion of a free body, besides the pressure.
struct FluidTerms {
    Generalised impulse{0};
    /// It is added to the diagonal of the mass matrix about the centre of mass. It may be negative,
    /// but the sum is never taken below half of the body's own.
    Generalised inertia{0};
    /// That of the fluid whose weight the pressure leaves out, and which buoys the body up.
    double ambient_density = 1;
};

/// Sets up the linear equation for the change of the bodies' velocities. A trial step, with
/// estimates of the fluid's force and added mass, decides which contacts and ropes hold. Those then
/// stay in the matrix, so the pressure pushes against them as it does against the bodies' mass.
class VelocitySolver {
public:
    /// As `RigidBodies::assemble`.
    void assemble(const RigidModel& model, std::span<const Body> bodies,
                  std::span<const FluidTerms> fluid, Vec2 gravity, double dt);
    [[nodiscard]] const ConstraintSystem& system() const { return system_; }

private:
    std::vector<PartState> states_;
    std::vector<Generalised> stiffnesses_;
    ContactFinder finder_;
    InteriorPointSolver solver_;
    ConstraintSystem system_;
};

} // namespace whorl
