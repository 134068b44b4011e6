#pragma once

#include "support/flows.h"

#include <fmt/format.h>

namespace whorl::test {

/// A start that fills a rectangle with liquid, as an inline table.
inline std::string liquid_box(Vec2 low, Vec2 high, const std::string& more = "") {
    return fmt::format("{{shape='box', at=[{}, {}], size=[{}, {}], liquid=true{}}}",
                       (low.x + high.x) / 2, (low.y + high.y) / 2, high.x - low.x, high.y - low.y,
                       more);
}

/// A unit box of 32 × 32 cells at g = 5.
inline Scene tank(const Settings& settings) {
    return scene_as_given(
        "empty",
        Settings{"grid.resolution=32", "forces.gravity=[0,-5]", "liquid.enabled=true"} + settings);
}

inline Settings pool_to(double level) {
    return {"start=[" + liquid_box({0, 0}, {1, level}) + "]"};
}

/// The integral of `weight(position)` over the particles.
template <class Weight>
double over_particles(Session& session, const Weight& weight) {
    double sum = 0;
    for (const Particle& particle : session.particles())
        sum += particle.volume * weight(Vec2(particle.at));
    return sum;
}

inline Vec2 liquid_centroid(Session& session) {
    return Vec2(over_particles(session, [](Vec2 at) { return at.x; }),
                over_particles(session, [](Vec2 at) { return at.y; })) /
           over_particles(session, [](Vec2) { return 1.0; });
}

} // namespace whorl::test
