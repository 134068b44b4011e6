#pragma once

#include "method/liquid/colliders.h"
#include "method/liquid/free_surface.h"
#include "method/liquid/transfer.h"
#include "method/liquid/viscosity.h"

#include <optional>

namespace whorl::liquid {

/// What the method derives from a liquid's state, and its working space.
struct LiquidData {
    explicit LiquidData(const Discretization& setup)
        : container(setup), surface(setup), transfer(setup.flow),
          face_volumes{surface.wet, surface.wet},
          spare(make_fields(4, setup.flow, setup.neumann_boundary())),
          pressure(setup.flow, setup.pressure_boundary) {}

    Container container;
    FreeSurface surface;
    Colliders colliders; ///< Whatever uses them calls `begin` first.
    Transfer transfer;
    std::array<Field, 2> face_volumes;  ///< From the last transfer.
    std::optional<Viscosity> viscosity; ///< It is allocated when it is first needed.
    std::vector<Field> spare;
    Field pressure;                   ///< Of an impulse.
    Velocity velocity;                ///< A copy, for a viscous liquid.
    std::vector<std::size_t> trapped; ///< The particles that found no room in this substep.
};

} // namespace whorl::liquid
