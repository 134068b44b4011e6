#pragma once

#include "cpu/parallel/workers.h"
#include "geometry/cut_cells/cut_samples.h"
#include "grid/red_black_field.h"
#include "method/transport/diffusion_plan.h"

namespace whorl::cpu {

/// Carries out a plan whose solver is `gauss_seidel`. `system` is working space on the same grid.
void diffuse_by_sweeps(Field& field, const DiffusionPlan& plan, LinearSystem& system,
                       const Team& team);

/// Carries out a plan whose solver is `stages`, around the solids if there are `cuts`. `one` and
/// `other` are working space, with the field's boundary.
void diffuse_in_stages(Field& field, const DiffusionPlan& plan, const CutSamples* cuts, Field& one,
                       Field& other, Workers& workers);

} // namespace whorl::cpu
