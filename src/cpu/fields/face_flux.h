#pragma once

#include "cpu/parallel/team.h"
#include "method/bodies/solids.h"

namespace whorl::cpu {

/// Computes the volume flux through each face over the face's area: that of the fluid through its
/// open part, and that of a moving body through the rest. `solids` may be null. Without
/// `with_solids`, it is the fluid's alone.
void compute_face_flux(const Velocity& velocity, const Solids* solids, Velocity& faces,
                       const Team& team, bool with_solids = true);

} // namespace whorl::cpu
