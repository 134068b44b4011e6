#pragma once

#include "core/function_ref.h"
#include "cpu/checker_field.h"
#include "cpu/team.h"

namespace whorl::cpu {

/// Work on the rows [begin, end) at one level: `(level, begin, end)`.
using LevelWork = FunctionRef<void(int, int, int)>;

/// Does each of `levels` levels of work on all the rows of `x`. A level may read what the level
/// before it made of its own row and of the two next to it. The levels travel through the grid
/// together, so a row is fetched from memory once, and each cell still sees just the values that
/// whole passes would give it. Where the rows wrap, the passes are whole, and the ghost rows of `x`
/// are renewed after each.
void run_levels(CheckerField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team);

} // namespace whorl::cpu
