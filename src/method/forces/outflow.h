#pragma once

#include "grid/field.h"

#include <vector>

/// What an outflow does to the velocity, besides holding the pressure.
namespace whorl {

/// Slows what comes back in through an outflow, as if it had to be drawn from rest. It would else
/// feed itself. The samples beside the edge decay at the rate (inward speed) / h, for `dt`.
void slow_backflow(Velocity& velocity, const Boundary& pressure_boundary, double dt);

/// The same as an acceleration, which is added to `to` with the factor `gain`.
void add_backflow_drag(Velocity& to, const Velocity& velocity, const Boundary& pressure_boundary,
                       double gain);

/// Renewing the ghost cells gives a face on an outflow the speed of the face before it. Were a
/// projection to make up that difference in every substep, it would take a pressure in proportion
/// to 1 / dt, and a steady flow would depend on the substep. So the difference is put aside for the
/// stages and given back, and only decays at the rate |speed| / h, as advection would have it.
class OutflowExcess {
public:
    explicit OutflowExcess(const Velocity& velocity);

    /// Before the ghost cells are renewed, for a substep of `dt`.
    void put_aside(const Velocity& velocity, double dt);
    /// Before the projection.
    void give_back(Velocity& velocity) const;

private:
    std::vector<float> excess_;
};

} // namespace whorl
