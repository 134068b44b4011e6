#pragma once

#include "base/grid.h"
#include "geometry/mass_properties.h"
#include "method/bodies/body.h"
#include "whorl/scene.h"

#include <span>

namespace whorl {

/// What the fluid adds to the equation of motion of a free body, besides the pressure.
struct FluidTerms {
    Generalised impulse{0};
    /// It is added to the diagonal of the mass matrix about the centre of mass. It may be negative,
    /// but the sum is never taken below half of the body's own.
    Generalised inertia{0};
};

/// The dynamics of the free bodies. It is derived from the scene, and each call depends only on its
/// arguments, so a restored state goes on exactly. All spans have an entry for each obstacle.
class RigidBodies {
public:
    /// It keeps the mass properties and the collision shapes of the shapes that are unchanged.
    void set_scene(const Scene& scene, const Grid& grid);

    /// For a free body, at density 1.
    [[nodiscard]] const MassProperties& mass_properties(std::size_t body) const;

    /// Moves the bodies through `dt` at their velocities, as far as contacts and joints let them.
    /// `driven` is the motion that each would have afterwards if none were free. A body takes from
    /// it whatever is prescribed: everything, if it has no density or a `Move` is dragging it.
    void advance(std::span<Body> bodies, std::span<const Motion> driven, double dt);

    /// Sets up the equation H ΔV = f + the pressure's impulse, for the change of the velocities
    /// over `dt`. H is symmetric and positive definite. For an impulsive change, `dt` is zero.
    void assemble(std::span<const Body> bodies, std::span<const FluidTerms> fluid, double dt);
    /// H⁻¹ f, which is the change without the pressure. It is zero for all that is prescribed.
    [[nodiscard]] std::span<const Generalised> change_without_pressure() const;
    /// Replaces impulses by the changes of velocity that they cause: H⁻¹ × impulses.
    void respond(std::span<Generalised> impulses) const;
};

} // namespace whorl
