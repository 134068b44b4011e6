#pragma once

/// What suits a finger. Lengths are in points.
namespace whorl::ui {

/// The side of a control that is easy to hit.
inline constexpr float finger_size = 44;
/// A finger that moves less than this is taken to rest.
inline constexpr float touch_slop = 8;
inline constexpr float long_press_seconds = 0.5F;

} // namespace whorl::ui
