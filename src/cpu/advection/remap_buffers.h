#pragma once

#include "grid/field.h"

#include <utility>

namespace whorl::cpu {

/// The working memory of conservative advection.
struct RemapBuffers {
    /// For fields on `grid`, and a velocity on `flow`. `face_fields` will hold the Courant numbers.
    RemapBuffers(const Grid& flow, const Grid& grid, Velocity face_fields, int threads)
        : refined_x(grid == flow ? Grid{1, 1} : Grid{grid.columns, flow.rows, 0, flow.layers}),
          courant(std::move(face_fields)),
          reconstructed(Grid{grid.columns + 2 * margin, rows_per_thread * threads}) {}

    static constexpr int max_courant = 15;
    /// One row's reconstruction has three values, three slopes and a Courant number for each cell.
    static constexpr int rows_per_slot = 7;
    static constexpr int margin = 32; ///< Ghost cells at each end of those rows.
    static constexpr int rows_per_thread = rows_per_slot * (2 * max_courant + 3);

    Field refined_x; ///< One component of the velocity, refined along x only, if `grid` is finer.
    /// The Courant number u dt / h of each face of `grid` in a substep. If it is empty, the caller
    /// lends fields for it.
    Velocity courant;
    Field reconstructed; ///< A ring buffer of reconstructed rows for each thread.
};

} // namespace whorl::cpu
