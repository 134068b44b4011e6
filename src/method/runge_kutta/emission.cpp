#include "method/runge_kutta/emission.h"

#include "method/runge_kutta/substep.h"
#include "method/sources/sources.h"
#include "method/transport/transport.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl {
namespace {

constexpr double cells_between_emissions = 6;

double sum_of_magnitudes(Vec3 vector) {
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

} // namespace

// The divergence source is stored for a whole step, so where there is one the emitters act at once.
void plan_emission(const Simulation& sim) {
    StepProgress& progress = sim.state.progress;
    progress.unemitted = 0;
    const std::optional<double> emitted = max_emitter_speed(sim);
    if (!emitted || sim.state.divergence_source) return;
    const double speed = std::max(max_reachable_speed(sim), *emitted);
    const double cells = progress.remaining * speed / sim.setup.flow.h;
    const double count = std::fmin(std::ceil(cells / cells_between_emissions), max_substeps);
    if (count > 1) progress.unemitted = progress.remaining - progress.remaining / count;
}

void apply_emitters_if_due(const Simulation& sim) {
    const StepProgress& progress = sim.state.progress;
    if (time_to_emission(progress) > 0) return;
    for (Scalar& scalar : sim.state.scalars)
        if (double& lag = sim.state.records_of(scalar).lag; lag > 0)
            transport(sim, scalar, std::exchange(lag, 0));
    plan_emission(sim);
    apply_emitters(sim, sim.state.time - progress.remaining, time_to_emission(progress));
}

std::optional<double> max_emitter_speed(const Simulation& sim) {
    std::optional<double> speed;
    for (const Emitter& emitter : sim.scene.emitters.list) {
        if (!sim.scene.emitters.enabled || emitter.start >= sim.state.time ||
            emitter.stop <= sim.state.time - sim.scene.time.step)
            continue;
        const Vec3 target =
            emitter.velocity ? vector_3d(*emitter.velocity, emitter.z.velocity) : Vec3(0);
        speed = std::max(speed.value_or(0), sum_of_magnitudes(target));
    }
    return speed;
}

double max_reachable_speed(const Simulation& sim) {
    double driven = sum_of_magnitudes(wind_of(sim.scene));
    for (const Edge* edge : all_edges(sim.scene))
        if (edge->kind == EdgeKind::no_slip) driven = std::max(driven, std::abs(edge->speed));
    if (sim.derived.solids) driven = std::max(driven, sim.derived.solids->max_speed);
    return std::max(sim.backend.runge_kutta()->max_speed(), driven);
}

} // namespace whorl
