#pragma once

#include "cpu/recipe.h"
#include "cpu/scratch.h"

#include <span>

namespace whorl::cpu {

/// The rate of change of some fields, times the step that they are to take.
struct Change {
    double spread = 0; ///< Diffusivity × dt / h².
    /// If set, the fields are the velocity. It carries itself, with central fluxes in the
    /// skew-symmetric form, which keeps its energy, and is accelerated by this.
    const Velocity* push = nullptr;
    double dt = 0;
    const Cuts* cuts = nullptr; ///< One for each field, if there are solids.
};

/// Makes the stages of `recipe`, and returns the last: `fields` itself, `one` or `other`. A sample
/// that holds too little fluid for the recipe to be stable is made heavier, which changes no
/// steady flow.
[[nodiscard]] std::span<Field> integrate(std::span<Field> fields, std::span<Field> one,
                                         std::span<Field> other, const Recipe& recipe,
                                         const Change& change, Scratch& scratch);

/// The largest |u| + |v| + |w| on the faces of any cell.
[[nodiscard]] double fastest_crossing(std::span<const Field> velocity, Scratch& scratch);

} // namespace whorl::cpu
