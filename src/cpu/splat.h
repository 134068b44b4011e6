#pragma once

#include "cpu/footprint.h"
#include "cpu/scratch.h"

#include <span>

namespace whorl::cpu {

/// One touch of a brush on some fields, which gain `values` or else near them.
struct Splat {
    enum class Kind { pour, lay, drive, drag, wipe };

    Kind kind;
    Footprint footprint;
    std::array<float, 3> values;
    float grip = 0; ///< drive × seconds, or a drag's k.
};

/// Returns what a splat that adds has added, summed over the cells and the fields.
double paint(std::span<Field> fields, const Splat& splat, Scratch& scratch);

} // namespace whorl::cpu
