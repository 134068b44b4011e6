#pragma once

#include "cpu/field.h"

#include <cstdint>
#include <vector>

namespace whorl::cpu {

/// Seeded random lattices of eddies. Each is the grid's own curl of a product of two sines, so it
/// has no divergence, and it fits the walls and the seams.
class Eddies {
public:
    static constexpr int count = 24;

    /// For a velocity like `shape`. `size` is about half a wavelength.
    Eddies(const Velocity& shape, double size, std::uint32_t seed);

    [[nodiscard]] bool were_made_with(double size, std::uint32_t seed) const {
        return size == size_ && seed == seed_;
    }

    /// In row y, a component of lattice k is `along` × `height`. Its RMS speed is 1. "Component" 2
    /// is the product of the sines, at the centres of the cells.
    [[nodiscard]] const float* along(int k, int component) const {
        return along_.row(3 * k + component);
    }
    [[nodiscard]] float height(int k, int component, int y) const {
        return heights_.row(3 * k + component)[y];
    }
    /// How strong lattice k is at `time`. Together they have an RMS speed of 1 in the long run.
    [[nodiscard]] double swing(int k, double time) const;

private:
    double size_;
    std::uint32_t seed_;
    Field along_;
    Field heights_;
    std::array<Vec2, count> clocks_{}; ///< Radians a second, and the phase.
};

} // namespace whorl::cpu
