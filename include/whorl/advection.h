#pragma once

namespace whorl {

/// The advection scheme. `conservative` is for ink and heat only. `flux` (central) and `upwind5`
/// (fifth-order upwind-biased) are for the velocity only, and take substeps within a CFL limit.
enum class Advection { semi_lagrangian, maccormack, forward, conservative, flux, upwind5 };

} // namespace whorl
