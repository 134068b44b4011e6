#pragma once

#include "base/grid.h"
#include "geometry/mass_properties.h"
#include "method/bodies/body.h"
#include "method/bodies/rigid/position_solver.h"
#include "method/bodies/rigid/velocity_solver.h"
#include "whorl/scene.h"

#include <span>
#include <vector>

namespace whorl {

/// The dynamics of the free bodies. It is derived from the scene, and each call depends only on its
/// arguments, so a restored state goes on exactly. All spans have an entry for each obstacle.
class RigidBodies {
public:
    /// It keeps the mass properties and the collision shapes of the shapes that are unchanged.
    void set_scene(const Scene& scene, const Grid& grid);
    /// Sets the speeds of sliding walls, which formulas may change in each step.
    void set_edges(const Scene::Edges& edges) { model_.set_walls(edges); }

    /// For a free body, at density 1.
    [[nodiscard]] const MassProperties& mass_properties(std::size_t body) const;

    /// Moves the bodies through `dt` at their velocities, as far as contacts and joints let them.
    /// `driven` is the motion that each would have afterwards if none were free. A body takes from
    /// it whatever is prescribed: everything, if it has no density or a `Move` is dragging it.
    void advance(std::span<Body> bodies, std::span<const Motion> driven, double dt);

    /// Sets up the equation H ΔV = f + the pressure's impulse, for the change of the velocities
    /// over `dt`. H is symmetric and positive definite. For an impulsive change, `dt` is zero.
    void assemble(std::span<const Body> bodies, std::span<const FluidTerms> fluid, Vec2 gravity,
                  double dt);
    /// H⁻¹ f, which is the change without the pressure. It is zero for all that is prescribed.
    [[nodiscard]] std::span<const Generalised> change_without_pressure() const { return changes_; }
    /// Replaces impulses by the changes of velocity that they cause: H⁻¹ × impulses.
    void respond(std::span<Generalised> impulses) const;

private:
    RigidModel model_;
    PositionSolver positions_;
    VelocitySolver velocities_;
    std::vector<Generalised> changes_;
};

} // namespace whorl
