#pragma once

#include "method/poisson/poisson.h"

#include <vector>

namespace whorl {

/// A grid whose cells each cover two of a finer one along each axis. After an odd count, the last
/// cell of an axis is narrower than the rest; the weights and the interpolation allow for that.
struct CoarseLevel {
    /// `fine_last` is the size of the finer grid's last cell, as a share of its others.
    CoarseLevel(const Poisson& fine, Vec3 fine_last);

    /// Follows a change of the finer grid's weights, in a patch of this one.
    void reweigh(const Poisson& fine, Vec3 fine_last, Patch patch);

    [[nodiscard]] static Grid grid_for(const Grid& fine);
    [[nodiscard]] static bool stays_open(const Grid& fine);
    /// The leak goes with h².
    [[nodiscard]] static float leak_under(const Poisson& fine) { return 4 * fine.leak(); }

    Vec3 last{1};
    bool beside_solids = false; ///< Interpolation must then stop at closed faces.
    Equation equation;
    /// How far the centre of a fine cell is from its coarse cell's, as a share of the way to the
    /// next coarse centre on that side. For columns, row 0 has the left child and row 1 the right.
    RedBlackField column_reach;
    std::vector<float> row_reach; ///< For each fine row.
    std::vector<float> layer_reach;
};

} // namespace whorl
