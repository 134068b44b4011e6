#include "cpu/limited_confinement.h"

#include "cpu/advect/upwind.h"
#include "cpu/combine.h"
#include "cpu/confine.h"
#include "cpu/measure.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

double dissipation_rate(const Velocity& velocity, double viscosity, Scratch& scratch) {
    Velocity& correction = *scratch.push;
    for (Field& component : correction) component.clear();
    if (scratch.upwind) add_upwind_correction(correction, correction, velocity, 0, scratch);
    return std::max(-measure_power(velocity, correction, viscosity, scratch), 0.0);
}

} // namespace

// The gain in energy is convex in the force's scale, so it stays under the straight line.
void confine_within_dissipation(Velocity& velocity, const Scene& scene, Scratch& scratch) {
    const double dt = scene.time.step;
    const double allowed = dt * dissipation_rate(velocity, scene.fluid.viscosity, scratch);
    const double energy = measure_flow(velocity, scratch).energy;
    const Velocity& before = *scratch.predicted_velocity = velocity;
    confine(velocity, scene.fluid.vorticity * dt, scratch);
    const double gained = measure_flow(velocity, scratch).energy - energy;
    if (gained <= allowed) return;
    const auto share = static_cast<float>(allowed / gained);
    scratch.team.for_blocks(velocity[0].grid(), [&](Rows rows) {
        const Row row = rows.first();
        for (std::size_t k = 0; k < velocity.size(); ++k) {
            combine_rows(
                velocity[k],
                std::array{Term{before[k].row(row), 1 - share}, Term{velocity[k].row(row), share}},
                0, rows);
            velocity[k].renew_ghosts(rows);
        }
    });
}

} // namespace whorl::cpu
