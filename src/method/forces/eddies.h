#pragma once

#include "grid/field.h"

#include <cstdint>
#include <vector>

namespace whorl {

/// Seeded random lattices of eddies. Each is the grid's own curl of a product of two sines, so it
/// has no divergence, and it fits the walls and the seams. In 3D they take turns at lying in each
/// plane, and wax and wane across it.
class Eddies {
public:
    static constexpr int count = 24;
    /// Stands for a component, and is the product of the sines at the centres of the cells.
    static constexpr int scalar = 3;

    /// For a velocity like `shape`. `size` is about half a wavelength.
    Eddies(const Velocity& shape, double size, std::uint32_t seed);

    /// The size and the seed, which are all that they depend on besides the grid.
    using Key = std::pair<double, std::uint32_t>;
    [[nodiscard]] Key key() const { return {size_, seed_}; }

    /// In a row, a component of lattice k is `along` × `height`. Its RMS speed is 1.
    [[nodiscard]] const float* along(int k, int component) const {
        return factors_[0].row(4 * k + component);
    }
    [[nodiscard]] float height(int k, int component, Row row) const {
        return factors_[1].row(4 * k + component)[row.y] *
               factors_[2].row(4 * k + component)[row.z];
    }
    /// How strong lattice k is at `time`. Together they have an RMS speed of 1 in the long run.
    [[nodiscard]] double swing(int k, double time) const;

private:
    double size_;
    std::uint32_t seed_;
    std::array<Field, 3> factors_;     ///< For each axis.
    std::array<Vec2, count> clocks_{}; ///< Radians a second, and the phase.
};

} // namespace whorl
