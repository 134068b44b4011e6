#include "method/bodies/body_commands.h"

#include "method/edits.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <limits>

namespace whorl {

void begin_catchup(Body& body, const Move& move) {
    const Vec3 by(move.by, move.by_z);
    const double turn = glm::radians(move.turn);
    body.catchup.offset = body.catchup.offset.displaced(-by, -turn);
    body.catchup.seconds = std::max(move.seconds, std::numeric_limits<double>::min());
    if (body.given) body.given->pose = body.given->pose.displaced(by, turn);
}

void place_body(const Simulation& sim, const Place& place) {
    Motion& motion = sim.state.bodies.at(place.index).motion;
    motion.pose = {place.at, glm::radians(place.turn), place.z.value_or(motion.pose.z)};
    if (place.velocity) motion.velocity = Vec3(*place.velocity, 0);
    if (place.spin) motion.spin = glm::radians(*place.spin);
    sim.state.bodies[place.index].catchup = {};
    follow_edit(sim);
}

void grab_body(const Simulation& sim, const Grab& grab) {
    sim.state.bodies.at(grab.index).grip = grab.to ? Grip{true, grab.point, *grab.to} : Grip{};
    sim.state.discard_solve();
}

} // namespace whorl
