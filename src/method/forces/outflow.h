#pragma once

#include "grid/field.h"

#include <vector>

// The outflow boundary condition is a zero gradient (Neumann) for the velocity and the scalars, and
// p = 0 (Dirichlet) for the pressure. The ghost cells impose it. These are two corrections to it.
namespace whorl {

/// Backflow stabilisation: slows fluid that enters through an outflow, which would otherwise gain
/// energy without bound. The samples beside the edge decay at the rate (inward speed) / h for `dt`.
void apply_backflow_damping(Velocity& velocity, const Boundary& pressure_boundary, double dt);

/// Adds `factor` × the same damping, as an acceleration, to `to`.
void add_backflow_damping(Velocity& to, const Velocity& velocity, const Boundary& pressure_boundary,
                          double factor);

/// The excess of the velocity on each outflow face over that on the face before it. Filling the
/// ghost cells (a zero gradient) erases it. If each projection had to rebuild it, that would take a
/// pressure in proportion to 1 / dt, and a steady flow would depend on the substep. So it is saved
/// during the stages, and only decays at the rate |speed| / h, as advection would make it.
class OutflowExcess {
public:
    explicit OutflowExcess(const Velocity& velocity);

    /// Call it before the ghost cells are filled, for a substep of `dt`.
    void save(const Velocity& velocity, double dt);
    /// Call it before the projection.
    void restore(Velocity& velocity) const;

private:
    std::vector<float> excess_;
};

} // namespace whorl
