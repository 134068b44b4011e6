// Passes the values of the variable edges to the buffers, which trade places with the state's
// fields.
#include "cpu/backend/cpu_backend.h"

namespace whorl::cpu {

void CpuBackend::impose_edge_values() {
    VelocityBuffers& buffers = memory_.velocity;
    for (std::size_t axis = 0; axis < state_.velocity.size(); ++axis) {
        Field& component = state_.velocity[axis];
        for (Velocity* other : {&buffers.spare, &buffers.second_spare, &buffers.face_flux})
            if (!other->empty()) (*other)[axis].copy_edge_values(component);
        if (!state_.velocity_as_loaded) component.fill_ghosts_except_outflow(rows_of(grid_));
    }
    for (Scalar& scalar : state_.scalars) {
        if (!scalar.boundary.is_inhomogeneous()) continue;
        for (Field& spare : memory_.buffers_of(scalar.index).spare)
            spare.copy_edge_values(scalar.channels[0]);
        for (Field& channel : scalar.channels) channel.fill_ghosts();
    }
}

} // namespace whorl::cpu
