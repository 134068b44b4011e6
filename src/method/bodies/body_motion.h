#pragma once

#include "method/simulation.h"

// A body's pose and velocity are state. The scene says where it starts, and prescribes those parts
// of its velocity that the fluid may not change.
namespace whorl {

/// Between stages, brings the bodies and the cut cells up to date with an edited scene. A new body
/// goes to its starting place. A change of that place shifts a prescribed body by as much, and puts
/// a free one there. A change of the velocity moves nothing.
void position_bodies(const Simulation& sim);

/// For a state that has been loaded: what `scene` gives for its bodies is no edit.
void note_given_kinematics(State& state, const Scene& scene);

/// As a step begins, gives the bodies their prescribed velocities, with that of any `Move`.
void prescribe_body_velocities(const Simulation& sim, StepInterval interval);

/// The largest |u| + |v| + |w| that a body has, or that a formula gives it in the next `seconds`.
[[nodiscard]] double max_body_speed(const Simulation& sim, double seconds);

/// Just before a projection, takes the bodies through the step or the substep, and cuts the cells
/// around them again. The velocity has been advected on the old cells, and is projected on the new.
void move_bodies(const Simulation& sim);

} // namespace whorl
