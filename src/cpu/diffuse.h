#pragma once

#include "cpu/checker_field.h"
#include "cpu/field.h"
#include "cpu/team.h"

namespace whorl::cpu {

/// Implicit diffusion: (1 − spread × ∇²) new = old, where `spread` is diffusivity × dt.
/// The sweeps start from the present field, so too few of them diffuse too little, and no more.
void diffuse(Field& field, double spread, int sweeps, LinearSystem& system, const Team& team);

/// Explicit diffusion: to = (1 + spread × ∇²) from.
void diffuse_explicitly(Field& to, const Field& from, double spread, const Team& team);

} // namespace whorl::cpu
