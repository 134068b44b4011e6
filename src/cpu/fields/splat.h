#pragma once

#include "cpu/parallel/workers.h"
#include "method/sources/splat.h"

#include <span>

namespace whorl::cpu {

/// Applies `splat`. For one that adds, it returns the sum of what it has added to all the fields.
double apply_splat(std::span<Field> fields, const Splat& splat, Workers& workers);

} // namespace whorl::cpu
