#pragma once

#include "cpu/checker_field.h"
#include "cpu/field.h"

namespace whorl::cpu {

/// to = scale × (from − level), but not in its ghost cells.
void split_rows(const Field& from, float level, float scale, CheckerField& to, Rows rows);

/// Adds scale × from to `to`, or replaces it, and renews its ghost cells.
void merge_rows(const CheckerField& from, float scale, bool add, Field& to, Rows rows);

} // namespace whorl::cpu
