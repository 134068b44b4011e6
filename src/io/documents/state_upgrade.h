#pragma once

#include "method/archive.h"

namespace whorl::io {

/// Gives the numbers and arrays of a state in document format 1 or 2 their names of format 3. It
/// leaves a state of a later format as it is.
void upgrade_state_names(Archive& archive);

} // namespace whorl::io
