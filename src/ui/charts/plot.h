#pragma once

#include "scene/keys/parameter.h"
#include "ui/state/measurements.h"
#include "ui/widgets/colors.h"

#include <glm/vec2.hpp>

#include <span>
#include <string>
#include <vector>

namespace whorl::ui {

[[nodiscard]] colors::Rgba probe_color(std::size_t probe);

[[nodiscard]] inline bool has_coefficients(const BodyReadout& body) {
    return body.cd != 0 || body.cl != 0;
}

struct Series {
    /// `bars` joins each two points by an error bar.
    enum class Style { curve, faint, rings, crosses, bars };

    std::string name; ///< The label in the legend, which leaves out a series that has none.
    colors::Rgba color = 0;
    Style style = Style::curve;
    std::vector<Vec2> values{}; ///< Sorted by x.
};

/// A current value that is shown above a chart.
struct PlotNumber {
    std::string name;
    std::string text;
    colors::Rgba color = 0; ///< The colour of its curve, or 0 if it has none.
};

/// What one chart shows.
struct Plot {
    std::string title;
    std::string x_label;
    std::string y_label;
    Range x{0, 1};
    Range y{0, 1};
    std::vector<Series> series{};
    std::vector<PlotNumber> numbers{};
    bool is_logarithmic = false; ///< Along both axes.
};

/// Returns a nonempty range that holds all values but the fraction `excluded` at each end.
[[nodiscard]] Range range_of(const std::vector<Series>& all, double excluded);

/// These three plot the edited side, with the other side of a comparison faint behind it. The body
/// or the probe must exist in the edited side's snapshot.
[[nodiscard]] Plot force_plot(const live::LiveSession& live, const Measurements& measurements,
                              std::size_t body);
[[nodiscard]] Plot body_plot(const live::LiveSession& live, const Measurements& measurements,
                             std::size_t body, BodyQuantity quantity);
[[nodiscard]] Plot probe_plot(const live::LiveSession& live, const Measurements& measurements,
                              std::size_t probe);

/// Keeps the two ends of a curve, and only the highest and the lowest of each run of points that is
/// narrower than `width`. An oscillation too quick to be drawn then shows as a band, and not as a
/// slower oscillation.
[[nodiscard]] std::vector<glm::vec2> decimated(std::span<const glm::vec2> curve, float width);

} // namespace whorl::ui
