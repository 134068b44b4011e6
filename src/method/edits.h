#pragma once

#include "method/simulation.h"

namespace whorl {

// The changes that commands make to a state between two stages. Those that write fields write the
// host's, so they need the CPU's back end.

/// Brings the derived data up to date with the scene and the bodies.
void update_derived_data(const Simulation& sim);
/// The same after an edit, which may also have put a liquid on another grid or under an obstacle.
void follow_edit(const Simulation& sim);

/// The same, after the scene has changed from `old`. A pressure solve that is under way restarts
/// only if its equation or its settings have changed.
void apply_scene_change(const Simulation& sim, const Scene& old);

/// Goes back to the scene's initial conditions at time zero.
void reset_flow(const Simulation& sim);

/// Adds the last of the scene's starts to the present flow.
void pour_last_start(const Simulation& sim);

/// Sets a scalar to zero, and starts its ledger again.
void clear_scalar(const Simulation& sim, Scalar& scalar);

/// Replaces a stored field, which must be allocated.
void load_field(const Simulation& sim, Quantity quantity, FieldView values);

/// Imposes the boundary conditions on a velocity that has been kept as it was loaded.
void impose_edges_on_loaded_velocity(const Simulation& sim);

} // namespace whorl
