#pragma once

#include "cpu/advection/remap_space.h"
#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/barriers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "whorl/advection.h"

#include <optional>
#include <span>

namespace whorl::cpu {

/// What carries some fields, and for how long. Their grid is the velocity's or a whole number of
/// times finer. Each scheme multiplies them by `keep` as it ends, and leaves each row's sum
/// from before that in the first of the scratch's `totals`.
struct Transport {
    const Velocity& velocity;
    double dt;
    float keep;
    const Barriers* barriers = nullptr; ///< For the schemes that trace back.
    const CutSamples* cuts = nullptr;   ///< Of ink or heat, if there are solids.
    /// The value that comes in through each side, if that is open. Only `advect_conservative` and
    /// the two functions below it know of them.
    std::array<std::optional<float>, max_sides> incoming{};
    /// Where the flow has a divergence, one field can keep its sum or its level. Heat keeps its
    /// level.
    bool intensive = false;

    [[nodiscard]] bool has_open_side() const { return incoming != decltype(incoming){}; }
};

/// The kernel of a scheme that gathers. That scheme's source file specialises it, and says what it
/// computes. `predicted` is working space, for a scheme whose row in the table asks for it.
template <Advection Scheme>
void advect_by(std::span<Field> to, std::span<const Field> from, std::span<Field> predicted,
               const Transport& transport, Workers& workers);

struct AdvectionReport {
    int substeps = 1;
    bool lagging = false; ///< It needed more, and went only as far as these can.
    double outflow = 0;   ///< Summed over the cells and the fields.
};

/// Hands one field or three from cell to cell, so that they keep their sum and their sign. The
/// velocity must be a passage. `x_first` should alternate from call to call.
AdvectionReport advect_conservative(std::span<Field> fields, std::span<Field> spare,
                                    RemapSpace& space, const Transport& transport, bool x_first,
                                    Workers& workers);

// For the other schemes, with a passage as the velocity: the cells within a step of an open side.

/// Before: the sum of what is about to leave.
[[nodiscard]] double outflow_of(std::span<const Field> fields, const Transport& transport);
/// After: puts in what has come from outside.
void let_in(std::span<Field> fields, const Transport& transport);

} // namespace whorl::cpu
