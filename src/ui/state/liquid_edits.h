#pragma once

#include "live/live_session.h"

#include <string_view>

// What the Water and Tap tools, and the liquid's controls, do to a scene.
namespace whorl::ui {

/// It is empty if the scene can have a liquid.
[[nodiscard]] std::string_view why_no_liquid(const Scene& scene);

/// Empties the box for a liquid on every side that has none, and gives it gravity. It also switches
/// off what was there to stir a gas: the emitters, the fading and the vorticity confinement.
void enable_liquid(live::LiveSession& live);

/// Removes all the liquid. The taps keep pouring.
void drain_all(live::LiveSession& live);

/// The angle by which the box is tilted anticlockwise, in degrees. Gravity turns the other way.
[[nodiscard]] double tilt_of(const Scene& scene);
void tilt_box(live::LiveSession& live, double degrees);

} // namespace whorl::ui
