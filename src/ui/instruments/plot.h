#pragma once

#include "core/parameter.h"
#include "ui/workbench.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// Colours are packed as ImGui's are: red in the lowest byte. These are of drag and of lift.
inline constexpr std::array<std::uint32_t, 2> force_colors{0xff78a8ff, 0xffaadc6e};
[[nodiscard]] std::uint32_t probe_color(std::size_t probe);

[[nodiscard]] inline bool has_coefficients(const BodyReadout& body) {
    return body.cd != 0 || body.cl != 0;
}

struct Series {
    enum class Style { curve, faint, rings, crosses };

    std::string name; ///< For the legend. One with no name is not in it.
    std::uint32_t color = 0;
    Style style = Style::curve;
    std::vector<Vec2> values{}; ///< From left to right.
};

/// A reading that stands over a chart.
struct Number {
    std::string name;
    std::string text;
    std::uint32_t color = 0; ///< Of the curve that it is the end of, if any.
};

/// What one chart shows.
struct Plot {
    std::string title;
    std::string x_label;
    std::string y_label;
    Range x{0, 1};
    Range y{0, 1};
    std::vector<Series> series{};
    std::vector<Number> numbers{};
};

/// Both are of the edited side, with the other side of a comparison faint behind it. They take an
/// object that the edited side's snapshot has.
[[nodiscard]] Plot force_plot(const Workbench& bench, std::size_t body);
[[nodiscard]] Plot probe_plot(const Workbench& bench, std::size_t probe);

} // namespace whorl::ui
