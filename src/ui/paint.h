#pragma once

#include "whorl/scene.h"

#include <optional>
#include <span>
#include <vector>

namespace whorl::ui {

/// Colours that the brush drifts through. The last leads back to the first.
struct Palette {
    const char* name;
    std::vector<Color> loop;
};

[[nodiscard]] std::span<const Palette> palettes();

/// How the pointer paints.
struct Paint {
    static constexpr double smallest = 0.5;
    static constexpr double largest = 20;

    double size = 3.5; ///< The radius, in hundredths of the box's height.
    double strength = 0.6;
    double amount = 3;
    bool inks = true;
    bool on_hover = false;
    std::optional<std::size_t> palette = 0; ///< With none, `color` is used.
    Color color{1, 106 / 255.0F, 0};

    /// The brush at a time on the wall clock.
    [[nodiscard]] Brush brush(double seconds, double box_height) const;
};

} // namespace whorl::ui
