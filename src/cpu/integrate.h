#pragma once

#include "cpu/recipe.h"
#include "cpu/scratch.h"

#include <span>

namespace whorl::cpu {

/// The rate of change of some fields, times the step that they are to take.
struct Change {
    double spread = 0; ///< Diffusivity × dt / h².
    /// If set, the fields are the velocity. It carries itself with central fluxes, and is
    /// accelerated by this.
    const Velocity* push = nullptr;
    double dt = 0;
    const Cuts* cuts = nullptr; ///< One for each field, if there are solids.
    /// The a of the advection term ∇·(uu) − a u ∇·u, away from solids. All forms are the same where
    /// there is no divergence.
    enum class Form {
        skew_symmetric, ///< a = ½, which keeps the energy.
        advective,      ///< a = 1.
        over_advective, ///< a = 1½.
    };
    Form form = Form::skew_symmetric;
    bool upwind = false; ///< The samples beside a solid get an artificial viscosity.
};

/// Makes the stages of `recipe`, and returns the last: `fields` itself, `one` or `other`. A sample
/// that holds too little fluid for the recipe to be stable is made heavier, which changes no
/// steady flow.
[[nodiscard]] std::span<Field> integrate(std::span<Field> fields, std::span<Field> one,
                                         std::span<Field> other, const Recipe& recipe,
                                         const Change& change, Scratch& scratch);

/// Makes one stage of that for some rows. Stages write `one` and `other` in turn, and may read
/// their push from the field that they write.
void integrate_rows(std::span<Field> fields, std::span<Field> one, std::span<Field> other,
                    const Recipe& recipe, int stage, const Change& change, Rows rows, Strip strip,
                    Scratch& scratch);

/// The largest |u| + |v| + |w| on the faces of any cell.
[[nodiscard]] double fastest_crossing(std::span<const Field> velocity, Scratch& scratch);

} // namespace whorl::cpu
