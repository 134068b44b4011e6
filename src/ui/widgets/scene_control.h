#pragma once

#include "live/live_session.h"
#include "scene/keys/parameter.h"

#include <string_view>

namespace whorl::ui {

/// Draws the control that suits a key's type, and returns true when it has changed the slot. A
/// width of 0 fills the line. A position's sliders span `box`, whose depth is zero in 2D.
bool slot_control(const ParameterInfo& info, Slot slot, float width = 0, Vec3 box = {1, 1, 0});
/// Returns the size of the scene's box, snapped to its grid.
[[nodiscard]] Vec3 box_of(const Scene& scene);

/// Draws the control for a scene key, with a dot if the sides of a comparison differ in it.
void scene_control(std::string_view key, live::LiveSession& live, float width = 0);

/// Draws the control for a scene key, followed by any warnings about its value.
void control_with_warnings(std::string_view key, live::LiveSession& live);

/// Draws the control for "pressure.tolerance", which is disabled where it has no effect.
void tolerance_control(live::LiveSession& live);

} // namespace whorl::ui
