#pragma once

#include "method/sources/footprint.h"

#include <array>

namespace whorl {

/// One application of a Gaussian brush to up to three fields. Below, g is the Gaussian of the
/// distance from the spot or the segment, and s the fraction of the brush that passes over a cell.
struct Splat {
    enum class Kind {
        add_spot,     ///< q += g × value
        add_segment,  ///< q += g × s × value
        relax_spot,   ///< q moves the fraction 1 − exp(−strength × g) of the way to the value.
        pull_segment, ///< The same with the fraction 1 − (1 − strength × g)^s.
        relax_segment ///< The same with the fraction 1 − exp(−strength × g × s).
    };

    [[nodiscard]] bool adds() const { return kind == Kind::add_spot || kind == Kind::add_segment; }

    Kind kind;
    Footprint footprint;
    std::array<float, 3> values;
    float strength = 0;
};

} // namespace whorl
