#pragma once

#include "gpu/engine.h"

namespace whorl::gpu {

/// As the CPU's.
struct Transport {
    double dt;
    float keep;
    glm::vec4 open_sides{0}; ///< 1 for each side that lets something in.
    glm::vec4 incoming{0};
};

/// From `field` to `to`. Semi-Lagrangian, or MacCormack if there is room for its `guess`.
void advect(Engine& engine, const Field& field, gl::Target& to, gl::Target* guess,
            const Transport& transport);
/// Runs a pass of totals, and enters the first in the ledger as ink that has flowed out.
void note_outflow(Engine& engine, Pass& totals, Patch patch);

/// Enters in the ledger the ink that `advect` is about to take out through the open sides.
void note_leaving_ink(Engine& engine, const Transport& transport);

} // namespace whorl::gpu
