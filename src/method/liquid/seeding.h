#pragma once

#include "method/simulation.h"

// Filling regions with particles, from the scene's starts or from a field.
namespace whorl::liquid {

/// Adds the liquid of the starts from the index `first` on, and then gives all the particles within
/// each of those starts its scalars. The ledgers enter that under `entry`.
void add_starts(const Simulation& sim, std::size_t first, double Ledger::* entry);

/// Replaces the particles by clear liquid that fills this share of each cell.
void load_fractions(const Simulation& sim, FieldView fractions);

/// After an edit, removes the particles that obstacles now cover, and measures the rest again if
/// there were any or if the grid `is_new`.
void fit_to_container(const Simulation& sim, bool is_new);

} // namespace whorl::liquid
