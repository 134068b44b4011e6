#pragma once

#include "cpu/scratch.h"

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
    const Cuts* cuts = nullptr;         ///< Of ink or heat, if there are solids.
    /// The value that comes in through each side, if that is open. Only `advect_conservative` and
    /// the two functions below it know of them.
    std::array<std::optional<float>, most_sides> incoming{};
    /// Where the flow has a divergence, one field can keep its sum or its level. Heat keeps its
    /// level.
    bool keeps_level = false;

    [[nodiscard]] bool has_open_side() const { return incoming != decltype(incoming){}; }
};

/// to(x) = from(x − dt × velocity(x)), interpolated linearly along each axis, with the departure
/// point stopped at the walls.
void advect_semi_lagrangian(std::span<Field> to, std::span<const Field> from,
                            const Transport& transport, Scratch& scratch);

/// With A the step above along a midpoint backtrace and R its reverse, to = A f + (f − R A f) / 2,
/// clamped to the four or eight samples that A f came from. `predicted` is working space.
void advect_maccormack(std::span<Field> to, std::span<const Field> from, std::span<Field> predicted,
                       const Transport& transport, Scratch& scratch);

/// to = from − dt × velocity · ∇from, with upwind differences. Unstable past one cell a step.
void advect_forward(std::span<Field> to, std::span<const Field> from, const Transport& transport,
                    Scratch& scratch);

/// By one of those three. `fields` and `spare` trade their memory.
void advect(std::span<Field> fields, std::span<Field> spare, std::span<Field> predicted,
            Advection scheme, const Transport& transport, Scratch& scratch);

struct Carried {
    int substeps = 1;
    bool lagging = false; ///< It needed more, and went only as far as these can.
    double outflow = 0;   ///< Summed over the cells and the fields.
};

/// Hands one field or three from cell to cell, so that they keep their sum and their sign. The
/// velocity must be a passage. `x_first` should alternate from call to call.
Carried advect_conservative(std::span<Field> fields, std::span<Field> spare, RemapSpace& space,
                            const Transport& transport, bool x_first, Scratch& scratch);

// For the other schemes, with a passage as the velocity: the cells within a step of an open side.

/// Before: the sum of what is about to leave.
[[nodiscard]] double outflow_of(std::span<const Field> fields, const Transport& transport);
/// After: puts in what has come from outside.
void let_in(std::span<Field> fields, const Transport& transport);

} // namespace whorl::cpu
