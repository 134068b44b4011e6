#pragma once

#include "live/live_session.h"
#include "scene/keys/parameter.h"

#include <string_view>

namespace whorl::ui {

/// Whatever control suits the type of a key, made from its entry in a table of parameters. Returns
/// true when it has changed the slot. A width of 0 is the rest of the line. A place slides across
/// `box`, whose depth is zero in 2D.
bool slot_control(const ParameterInfo& info, Slot slot, float width = 0, Vec3 box = {1, 1, 0});
/// That box.
[[nodiscard]] Vec3 box_of(const Scene& scene);

/// The control for a scene key. It is marked if the two sides of a comparison differ in it.
void scene_control(std::string_view key, live::LiveSession& live, float width = 0);

/// The same, followed by any warning about its value.
void advised_control(std::string_view key, live::LiveSession& live);

/// The same for "pressure.tolerance", which is greyed out where it has no say.
void tolerance_control(live::LiveSession& live);

} // namespace whorl::ui
