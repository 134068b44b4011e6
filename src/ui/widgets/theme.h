#pragma once

#include "ui/state/panel_state.h"
#include "ui/widgets/colors.h"
#include "ui/widgets/finger.h"
#include "whorl/scene.h"

#include <imgui.h>

#include <cstdint>

namespace whorl::ui {

enum class Font { body, small, strong, title };

/// Sets ImGui's fonts and style. `scale` is window coordinates per point, and `density` is pixels
/// per window coordinate. With `touch`, the controls are large enough for a finger.
void apply_theme(float scale, float density, bool touch = false);
/// Whether the theme is the one for fingers, whose user may have no keys and no right button.
[[nodiscard]] bool uses_touch();

/// Converts a length from points to window coordinates.
[[nodiscard]] float points(float length);

[[nodiscard]] ImFont* font(Font which);
/// Selects a font until `ImGui::PopFont`.
void push_font(Font which);

[[nodiscard]] inline ImU32 packed(Color color, float alpha = 1) {
    return ImGui::ColorConvertFloat4ToU32({color.red, color.green, color.blue, alpha});
}

[[nodiscard]] inline ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, alpha);
}

[[nodiscard]] inline ImTextureID texture_id(unsigned gl_name) {
    return (ImTextureID)std::uintptr_t{gl_name}; // NOLINT(performance-no-int-to-ptr): ImGui's way.
}

[[nodiscard]] inline ImVec2 to_imgui(Vec2 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}
[[nodiscard]] inline Vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

} // namespace whorl::ui
