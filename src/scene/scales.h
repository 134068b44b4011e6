#pragma once

#include "whorl/scene.h"

#include <glm/mat3x3.hpp>

// The scales of a scene's physics, to which coefficients and colour ranges refer. A scene with
// formulas is to be given `WithPeaks`.

namespace whorl {

/// The free-stream velocity: that of the far field, or else the mean inflow, or else the wind, or
/// else the uniform initial velocity.
[[nodiscard]] Vec3 free_stream(const Scene& scene);

/// The sum of the velocities of the starts that cover the whole box.
[[nodiscard]] Vec3 uniform_start_velocity(const Scene& scene);

/// The directions of the drag, the lift and the side force, as columns. They are x, y and z, unless
/// the far field has a stream: then the drag is along that, and the lift is as nearly up as it can
/// be.
[[nodiscard]] glm::dmat3 wind_axes(const Scene& scene);

/// The time in which the free stream crosses the box, or zero if there is none.
[[nodiscard]] double flow_through_time(const Scene& scene);

/// The speed of the free stream or of the fastest sliding wall. It is zero if neither drives the
/// flow.
[[nodiscard]] double driving_speed(const Scene& scene);

/// The largest speed that an emitter, a start, a body or buoyancy is likely to give the fluid.
[[nodiscard]] double stirring_speed(const Scene& scene);

/// The largest difference from the background temperature that an edge or an obstacle imposes.
[[nodiscard]] double imposed_temperature_difference(const Scene& scene);

/// The temperature to which the Nusselt number of a surface at `own` refers. It is that of the
/// fluid that flows in. With no inflow it is that of the wall or the body that differs most from
/// `own`, and with none of those it is the background.
[[nodiscard]] double reference_temperature(const Scene& scene, double own);

} // namespace whorl
