#pragma once

#include "method/poisson/poisson.h"

#include <vector>

namespace whorl {

/// One coarse level of cell-centred geometric multigrid: the rediscretised operator, and the
/// weights of the linear prolongation. Each cell covers two fine cells along each axis. After an
/// odd count the last cell is narrower than the rest, and both sets of weights allow for that.
struct CoarseLevel {
    /// `fine_last` is the size of the finer grid's last cell, relative to its other cells.
    CoarseLevel(const Poisson& fine, Vec3 fine_last);

    /// Coarsens the finer grid's weights again, within a patch of this grid.
    void update_weights(const Poisson& fine, Vec3 fine_last, Patch patch);

    /// The diagonal shift is proportional to h².
    [[nodiscard]] static float coarse_shift(const Poisson& fine) {
        return 4 * fine.diagonal_shift();
    }

    Vec3 last_cell_size{1};
    bool beside_solids = false; ///< Prolongation must then stop at closed faces.
    Equation equation;
    /// The weight that a fine cell gives to the nearer neighbour of its coarse cell, along each
    /// axis. Along x, row 0 is for the left child and row 1 for the right.
    RedBlackField prolongation_x;
    std::vector<float> prolongation_y; ///< By fine row.
    std::vector<float> prolongation_z;
};

} // namespace whorl
