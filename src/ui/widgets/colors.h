#pragma once

#include <array>
#include <cstdint>

namespace whorl::ui::colors {

/// A colour packed as ImGui packs it, with red in the lowest byte.
using Rgba = std::uint32_t;

[[nodiscard]] constexpr Rgba rgba(Rgba red, Rgba green, Rgba blue, Rgba alpha = 255) {
    return red | green << 8 | blue << 16 | alpha << 24;
}

inline constexpr Rgba background = rgba(10, 11, 15); ///< Around the box, and behind charts.
inline constexpr Rgba panel = rgba(21, 23, 30);
inline constexpr Rgba banner = rgba(16, 18, 24);
inline constexpr Rgba control = rgba(34, 37, 48);
inline constexpr Rgba control_hovered = rgba(46, 50, 65);
inline constexpr Rgba popup = rgba(28, 32, 44);
inline constexpr Rgba border = rgba(88, 97, 124);
inline constexpr Rgba fill = rgba(44, 76, 138);
inline constexpr Rgba done = rgba(34, 78, 72);
inline constexpr Rgba accent = rgba(58, 112, 216);
inline constexpr Rgba bright = rgba(130, 178, 255);
inline constexpr Rgba text = rgba(228, 231, 240);
inline constexpr Rgba muted = rgba(150, 157, 176);
inline constexpr Rgba warning = rgba(255, 190, 92);
inline constexpr Rgba good = rgba(110, 220, 170);
inline constexpr Rgba backing = rgba(14, 15, 20, 240); ///< Behind text on the canvas.
/// The colours of sides A and B of a comparison.
inline constexpr std::array<Rgba, 2> sides{rgba(255, 168, 120), rgba(120, 214, 255)};

/// The colours of curves that share a chart: yellow, blue, pink, green and orange. They differ in
/// lightness too, so that they stay distinct with each kind of colour blindness.
inline constexpr std::array curves{rgba(255, 209, 54), rgba(87, 148, 255), rgba(203, 115, 162),
                                   rgba(152, 246, 162), rgba(233, 115, 57)};
/// The colours of drag and lift.
inline constexpr std::array forces{rgba(255, 176, 64), rgba(110, 190, 255)};
inline constexpr Rgba torque = rgba(236, 130, 200);
inline constexpr Rgba motion = rgba(152, 246, 162); ///< A body's velocity and spin.

} // namespace whorl::ui::colors
