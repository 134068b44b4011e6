#pragma once

#include "scene/keys/parameter.h"
#include "ui/colors.h"
#include "ui/workbench.h"

#include <string>
#include <vector>

namespace whorl::ui {

[[nodiscard]] colors::Rgba probe_color(std::size_t probe);

[[nodiscard]] inline bool has_coefficients(const BodyReadout& body) {
    return body.cd != 0 || body.cl != 0;
}

struct Series {
    enum class Style { curve, faint, rings, crosses };

    std::string name; ///< For the legend. One with no name is not in it.
    colors::Rgba color = 0;
    Style style = Style::curve;
    std::vector<Vec2> values{}; ///< From left to right.
};

/// A reading that stands over a chart.
struct Number {
    std::string name;
    std::string text;
    colors::Rgba color = 0; ///< Of the curve that it is the end of, if any.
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
