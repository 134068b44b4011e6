#pragma once

#include "method/bodies/rigid/constraint_system.h"

namespace whorl {

/// Solves an island, and decides which of its inequalities hold and which of its contacts slide,
/// by a primal-dual active set method. The rows' weights are the first guess. Afterwards a row that
/// holds has its penalty as its weight, and one that slides has only an impulse.
///
/// Constraints may contradict each other, as when a prescribed body crushes a free one against a
/// wall. Then those that demand motion are softened, so that nothing is shot out.
void solve_active_set(ConstraintSystem& system, const ConstraintSystem::Island& island);

} // namespace whorl
