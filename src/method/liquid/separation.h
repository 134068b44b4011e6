#pragma once

#include "method/simulation.h"

namespace whorl::liquid {

/// Lets the liquid fall from a ceiling, where a Neumann condition would hold it up by suction.
///
/// This is one iteration of an active set method for the condition that the pressure or the gap be
/// zero. A cell separates once its pressure is negative, and stays so while its liquid moves away.
/// It then counts as empty. Under an obstacle that can only spread from the free surface, so a
/// siphon keeps its suction.
void separate_from_ceilings(const Simulation& sim);

} // namespace whorl::liquid
