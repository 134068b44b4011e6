#include "method/forces/buoyancy.h"

#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>

namespace whorl {
namespace {

/// The value at which a scalar has no buoyancy, such as the temperature T₀. If the outflows give
/// values for the fluid outside, it is their mean. Otherwise it is the ambient value, or the
/// nearest that the fluid now has, so that evenly warm fluid feels no force.
double reference_value(const Simulation& sim, const Scalar& scalar) {
    if (!scalar.spec().is_intensive()) return 0;
    if (const auto outside = scalar.spec().outside_value(sim.scene)) return *outside;
    const auto [ambient, origin] = scalar.offset;
    const ValueRange stored = sim.backend.range(scalar);
    return origin + std::min(std::max(ambient - origin, stored.min), stored.max);
}

} // namespace

double update_buoyancy(const Simulation& sim) {
    if (!sim.setup.buoyant) return 0;
    PerScalar<DensityTerm> terms{};
    std::size_t count = 0;
    HydrostaticPressure::OutsideDensities outside{};
    for (const Scalar& scalar : sim.state.scalars) {
        const double coefficient = scalar.spec().coefficients(sim.scene).density;
        const double reference = coefficient != 0 ? reference_value(sim, scalar) : 0;
        if (coefficient != 0)
            terms.at(count++) = {&scalar, coefficient, scalar.offset.stored(reference)};
        for (int side = 0; side < max_sides; ++side)
            if (const auto value = scalar.spec().value_at(*all_edges(sim.scene)[side]))
                outside[side] = outside[side].value_or(0) + coefficient * (*value - reference);
    }
    const double max_anomaly = sim.backend.sum_density_anomaly(std::span(terms).first(count));
    const Vec3 gravity = gravity_of(sim.scene);
    if (sim.derived.outside_pressure)
        sim.derived.outside_pressure->integrate(*sim.derived.density_anomaly, sim.state.velocity,
                                                gravity, outside);
    return max_anomaly * (std::abs(gravity.x) + std::abs(gravity.y) + std::abs(gravity.z));
}

} // namespace whorl
