#pragma once

#include "grid/field.h"

#include <cstdint>

namespace whorl {

/// Seeded random Fourier modes of the velocity, for the turbulent forcing and for noise. A mode is
/// a lattice of eddies: the discrete curl of a stream function ψ = sin(a x + φ) sin(b y + θ). So it
/// has no divergence, and a and b are rounded to fit the walls and the periodic boundaries. In 3D
/// the modes lie in each of the three planes in turn, and vary as a cosine across their plane.
class Eddies {
public:
    static constexpr int count = 24;
    /// In place of a component, this selects ψ at the centres of the cells.
    static constexpr int stream_function = 3;

    /// They take the grid and the layout of `velocity`. `size` is about half a wavelength.
    Eddies(const Velocity& velocity, double size, std::uint32_t seed);

    /// The size and the seed, which are all that they depend on besides the grid.
    using Key = std::pair<double, std::uint32_t>;
    [[nodiscard]] Key key() const { return {size_, seed_}; }

    /// A component of mode k is separable: `x_factors`[x] × `row_factor`. Its RMS speed is 1.
    [[nodiscard]] const float* x_factors(int k, int component) const {
        return factors_[0].row(4 * k + component);
    }
    [[nodiscard]] float row_factor(int k, int component, Row row) const {
        return factors_[1].row(4 * k + component)[row.y] *
               factors_[2].row(4 * k + component)[row.z];
    }
    /// The amplitude of mode k at `time`. Their sum has an RMS speed of 1 in the long run.
    [[nodiscard]] double amplitude(int k, double time) const;

private:
    double size_;
    std::uint32_t seed_;
    std::array<Field, 3> factors_;           ///< For each axis.
    std::array<Vec2, count> oscillations_{}; ///< Each mode's angular frequency and phase.
};

} // namespace whorl
