#pragma once

#include "grid/field.h"

namespace whorl::cpu {

/// What conservative advection works in.
struct RemapSpace {
    /// For fields on `grid`, and a velocity on `flow`. `face_fields` become the `shifts`.
    RemapSpace(const Grid& flow, const Grid& grid, Velocity face_fields, int threads);

    static constexpr int longest_shift = 15; ///< Cells in one substep.
    /// A prepared row is three values, three slopes and a shift for each cell, with margins.
    static constexpr int parts = 7;
    static constexpr int margin = 32;
    static constexpr int rows_per_thread = parts * (2 * longest_shift + 3);

    Field widened; ///< One component on the ink's columns and the flow's rows.
    /// How many of the ink's cells pass each of its faces in a substep. Empty if the scratch's
    /// velocity stands in.
    Velocity shifts;
    Field prepared;
};

} // namespace whorl::cpu
