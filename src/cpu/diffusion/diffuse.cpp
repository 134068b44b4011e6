#include "cpu/diffusion/diffuse.h"

#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/fields/combine.h"
#include "cpu/poisson/red_black_rows.h"
#include "cpu/poisson/red_black_sweeps.h"

#include <utility>

namespace whorl::cpu {

void diffuse_by_sweeps(Field& field, const DiffusionPlan& plan, LinearSystem& system,
                       const Team& team) {
    const auto assemble = [&](Rows rows) {
        split_rows(field, 0, 1, system.x, rows);
        split_rows(field, 0, plan.own_weight, system.b, rows);
    };
    const auto collect = [&](Rows rows) { merge_rows(system.x, 1, false, field, rows); };
    relax(system, {plan.neighbour_weight, field.boundary()}, plan.sweeps, false, assemble, collect,
          team, {{&field, 1}});
}

void diffuse_in_stages(Field& field, const DiffusionPlan& plan, const CutSamples* cuts, Field& one,
                       Field& other, Workers& workers) {
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        Field& last = integrate({&field, 1}, {&one, 1}, {&other, 1}, plan.coefficients,
                                {.diffusion_number = plan.number, .cuts = cuts}, workers)[0];
        if (const float fraction = plan.coefficients.result_weight(); fraction != 1)
            workers.team.for_blocks(
                field.grid(), [&](Rows rows) { blend_rows(field, field, last, fraction, rows); });
        else if (&last != &field)
            std::swap(field, last);
    }
}

} // namespace whorl::cpu
