#pragma once

#include "core/function_ref.h"
#include "cpu/checker_field.h"
#include "cpu/team.h"

namespace whorl::cpu {

/// Work on the tiers [begin, end) at one level: `(level, begin, end)`.
using LevelWork = FunctionRef<void(int, int, int)>;

/// Does each of `levels` levels of work on all the tiers of `x`. A level may read what the level
/// before it made of its own tier and of the two next to it. The levels travel through the grid
/// together, so a tier is fetched from memory once, and each cell still sees just the values that
/// whole passes would give it. Where the tiers wrap, the passes are whole, and the ghost tiers of
/// `x` are renewed after each.
void run_levels(CheckerField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team);

} // namespace whorl::cpu
