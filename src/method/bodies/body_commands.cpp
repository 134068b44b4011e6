#include "method/bodies/body_commands.h"

#include "method/edits.h"

#include <glm/trigonometric.hpp>

namespace whorl {

void place_body(const Simulation& sim, const Place& place) {
    Motion& motion = sim.state.bodies.at(place.index).motion;
    motion.pose = {place.at, glm::radians(place.turn), place.z.value_or(motion.pose.z)};
    if (place.velocity) motion.velocity = Vec3(*place.velocity, 0);
    if (place.spin) motion.spin = glm::radians(*place.spin);
    update_derived_data(sim);
}

void grab_body(const Simulation& sim, const Grab& grab) {
    sim.state.bodies.at(grab.index).grip = grab.to ? Grip{true, grab.point, *grab.to} : Grip{};
}

} // namespace whorl
