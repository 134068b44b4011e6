#pragma once

#include "whorl/scene.h"

#include <imgui.h>

#include <array>

namespace whorl::ui {

namespace colors {
inline constexpr ImU32 surround = IM_COL32(10, 11, 15, 255); ///< Beside the box.
inline constexpr ImU32 panel = IM_COL32(21, 23, 30, 255);
inline constexpr ImU32 banner = IM_COL32(16, 18, 24, 255);
inline constexpr ImU32 well = IM_COL32(34, 37, 48, 255);
inline constexpr ImU32 well_hovered = IM_COL32(46, 50, 65, 255);
inline constexpr ImU32 popup = IM_COL32(28, 32, 44, 255);
inline constexpr ImU32 edge = IM_COL32(88, 97, 124, 255);
inline constexpr ImU32 fill = IM_COL32(44, 76, 138, 255);
inline constexpr ImU32 done = IM_COL32(34, 78, 72, 255);
inline constexpr ImU32 accent = IM_COL32(58, 112, 216, 255);
inline constexpr ImU32 bright = IM_COL32(130, 178, 255, 255);
inline constexpr ImU32 text = IM_COL32(228, 231, 240, 255);
inline constexpr ImU32 muted = IM_COL32(150, 157, 176, 255);
inline constexpr ImU32 warning = IM_COL32(255, 190, 92, 255);
inline constexpr ImU32 good = IM_COL32(110, 220, 170, 255);
inline constexpr ImU32 veil = IM_COL32(14, 15, 20, 240); ///< Behind text on the canvas.
/// Of sides A and B of a comparison.
inline constexpr std::array<ImU32, 2> sides{IM_COL32(255, 168, 120, 255),
                                            IM_COL32(120, 214, 255, 255)};
} // namespace colors

enum class Font { body, small, strong, title };

/// Sets ImGui's fonts and style. `scale` is window coordinates for each point of the interface, and
/// `density` is pixels for each window coordinate.
void apply_theme(float scale, float density);

/// A length in points, in window coordinates.
[[nodiscard]] float points(float length);

[[nodiscard]] ImFont* font(Font which);

[[nodiscard]] inline ImU32 packed(Color color, float alpha = 1) {
    return ImGui::ColorConvertFloat4ToU32({color.red, color.green, color.blue, alpha});
}

[[nodiscard]] inline ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, alpha);
}

[[nodiscard]] inline ImVec2 to_imgui(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

} // namespace whorl::ui
