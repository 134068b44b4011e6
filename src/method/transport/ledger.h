#pragma once

#include "base/function_ref.h"
#include "method/simulation.h"

// The integrals of the carried scalars, and the entries of their ledgers that the back ends do not
// make. A back end counts every cell in full, and these correct that for the solids.
namespace whorl {

/// The scalar's control volumes, as of its last transport.
[[nodiscard]] FluidVolumes& volumes_of(const Simulation& sim, const Scalar& scalar);

/// The integral of the mean of the channels over the fluid. Until a body has moved, that of the
/// ink includes the solids, because that is the sum which its transport conserves.
[[nodiscard]] double ledger_amount(const Simulation& sim, const Scalar& scalar);

/// The scalar's ledger, with the `numerical` entry that balances it against `amount`.
[[nodiscard]] Ledger balanced_ledger(const Simulation& sim, const Scalar& scalar, double amount);

/// Credits what `change` adds to the scalars to `entry` of their ledgers.
void enter_change(const Simulation& sim, double Ledger::* entry, FunctionRef<void()> change);

/// Takes what burns inside the solids out of the ledgers again. Call it with −1 before the burning,
/// and with 1 after it.
void discount_burning_in_solids(const Simulation& sim, double sign);

/// Takes what an adding splat has put into the solids out of the ledger again.
void discount_splat_in_solids(const Simulation& sim, const Scalar& scalar, const Splat& splat);

/// Before an advection that multiplies the scalar by `retained`, enters the fading that the back
/// end will miss: that of the origin, less that in the solids.
void enter_fading_of_fluid(const Simulation& sim, const Scalar& scalar, float retained);

/// Records that the bodies move, from when on the solids are no part of any integral.
void note_moving_bodies(const Simulation& sim, const Scalar& scalar);

/// Whether the scene moves an obstacle through the fluid, or lets the fluid move it.
[[nodiscard]] bool has_mobile_body(const Simulation& sim);

/// Sets `poses` to where the bodies will be `ahead` seconds from now, at their present velocities.
void find_poses(const Simulation& sim, double ahead, std::vector<Pose>& poses);

/// After an edit, enters the fluid that obstacles have covered or uncovered under `added`, and
/// opens the ledger of a scalar that has none yet.
void update_ledgers(const Simulation& sim);

} // namespace whorl
