#pragma once

#include "grid/field.h"
#include "grid/red_black_field.h"

namespace whorl::cpu {

/// Converts to the red-black layout: to = scale × (from − offset), without the ghost cells.
void split_rows(const Field& from, float offset, float scale, RedBlackField& to, Rows rows);

/// Converts back: adds scale × from to `to`, or replaces `to`, and fills its ghost cells.
void merge_rows(const RedBlackField& from, float scale, bool add, Field& to, Rows rows);

} // namespace whorl::cpu
