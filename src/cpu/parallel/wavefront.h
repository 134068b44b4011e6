#pragma once

#include "base/function_ref.h"
#include "cpu/parallel/team.h"
#include "grid/red_black_field.h"

namespace whorl::cpu {

/// Work on a block of rows at one level. By value, the block's four numbers would be stored one by
/// one and loaded together, which waits for all the stores of the level before.
using LevelWork = FunctionRef<void(int, const Rows&)>;

/// Does each of `levels` levels of work on all the rows of `grid`. A level may read what the level
/// before it made of its own row and of those around it. The levels travel through the grid
/// together, so a row is fetched from memory once, and each cell still sees just the values that
/// whole passes would give it. Where the slabs wrap, the passes are whole.
void run_levels(const Grid& grid, const Boundary& boundary, int levels, LevelWork work,
                const Team& team);

/// The same, and where the slabs wrap the ghost slabs of `x` are renewed after each pass.
void run_levels(RedBlackField& x, const Boundary& boundary, int levels, LevelWork work,
                const Team& team);

} // namespace whorl::cpu
