#pragma once

// Far-field edges, beyond which the fluid goes on without end. Their normal velocity is that of the
// stream, plus what the vorticity and the sources in the box induce by the Biot-Savart law, and
// they have no vorticity. The side through which the wake leaves is an outflow instead, as
// `far_field_exit` chooses it.

namespace whorl {

struct Simulation;

/// Makes the panels, if the scene has a far field and they do not exist yet.
void prepare_far_field(const Simulation& sim);

/// Gives the far-field edges their velocity for the flow as it now is. A change of the edges adds
/// no vorticity, so it does not feed back on itself, except through the bodies.
void update_far_field(const Simulation& sim);

} // namespace whorl
