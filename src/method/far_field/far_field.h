#pragma once

// Far-field edges, beyond which the fluid goes on without end. Their normal velocity is that of the
// stream, plus what the vorticity and the sources in the box induce by the Biot-Savart law, and
// they have no vorticity. A side through which the wake leaves is an outflow instead, as
// `condition_kind` says.

namespace whorl {

struct Simulation;

/// Makes the panels, if the scene has a far field and they do not exist yet.
void prepare_far_field(const Simulation& sim);

/// Gives the far-field edges their velocity for the flow as it now is, whatever they had before.
void set_far_field(const Simulation& sim);

/// Moves their velocity toward that, as far as is stable.
void relax_far_field(const Simulation& sim);

} // namespace whorl
