#pragma once

#include "grid/field.h"
#include "grid/red_black_field.h"

namespace whorl::cpu {

/// to = scale × (from − level), but not in its ghost cells.
void split_rows(const Field& from, float level, float scale, RedBlackField& to, Rows rows);

/// Adds scale × from to `to`, or replaces it, and renews its ghost cells.
void merge_rows(const RedBlackField& from, float scale, bool add, Field& to, Rows rows);

} // namespace whorl::cpu
