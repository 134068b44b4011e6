#include "method/bodies/rigid/rigid_bodies.h"

#include <algorithm>

namespace whorl {

void RigidBodies::set_scene(const Scene& scene, const Grid& grid) {
    model_.update(scene, grid);
    velocities_ = {};
    changes_.assign(scene.obstacles.size(), Generalised(0));
}

const MassProperties& RigidBodies::mass_properties(std::size_t body) const {
    static constexpr MassProperties none{};
    return model_.parts.empty() ? none : model_.parts[body].shape->mass;
}

void RigidBodies::advance(std::span<Body> bodies, std::span<const Motion> driven, double dt) {
    if (!model_.parts.empty()) return positions_.advance(model_, bodies, driven, dt);
    for (std::size_t k = 0; k < bodies.size(); ++k) bodies[k].motion = driven[k];
}

void RigidBodies::assemble(std::span<const Body> bodies, std::span<const FluidTerms> fluid,
                           Vec2 gravity, double dt) {
    if (model_.parts.empty()) return;
    velocities_.assemble(model_, bodies, fluid, gravity, dt);
    std::copy_n(velocities_.system().changes.begin(), changes_.size(), changes_.begin());
}

void RigidBodies::respond(std::span<Generalised> impulses) const {
    velocities_.system().respond(impulses);
}

} // namespace whorl
