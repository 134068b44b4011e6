#include "io/shapes/airfoil_reader.h"

#include "base/strings.h"
#include "io/shapes/text_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace whorl::io {
namespace {

/// The ends of the outline may be this fraction of the chord short of the trailing edge, and x may
/// go back by as much.
constexpr double chord_tolerance = 0.03;

struct AirfoilPoint {
    Vec2 at;
    int line;
};

double x_of(const AirfoilPoint& point) {
    return point.at.x;
}

/// Whether the points have gone from the trailing edge round the nose and back.
bool has_come_round(std::span<const AirfoilPoint> points) {
    if (points.size() < 4) return false;
    const double tail = points.front().at.x;
    const double nose = std::ranges::min(points, {}, x_of).at.x;
    return tail > nose && std::abs(points.back().at.x - tail) < 1e-4 * (tail - nose);
}

/// Text may come before the points and after them. NACA's tables have dots in place of a missing
/// ordinate.
std::vector<AirfoilPoint> read_points(TextLines& lines) {
    std::vector<AirfoilPoint> points;
    std::optional<std::pair<int, std::string_view>> interruption;
    while (lines.next()) {
        const auto& words = lines.words();
        const std::optional<double> x = number_in(words[0]);
        const std::optional<double> y = number_in(words.size() > 1 ? words[1] : "");
        if (x && words.size() == 2 && words[1].starts_with("..")) continue;
        const bool is_point =
            x && y && (words.size() == 2 || (!points.empty() && !number_in(words[2])));
        if (!is_point && has_come_round(points)) break;
        if (!is_point && !points.empty() && !interruption)
            interruption.emplace(lines.number(), lines.line());
        if (!is_point) continue;
        if (interruption)
            lines.refuse(interruption->first,
                         fmt::format("{} is not a point; each line needs x and y, with a full stop "
                                     "before the decimals",
                                     in_quotes(trimmed(interruption->second))));
        if (std::max(std::abs(*x), std::abs(*y)) > 1e6)
            lines.refuse(lines.number(), "a coordinate is past the limit of 1e6");
        if (points.size() == max_airfoil_points)
            lines.refuse(lines.number(),
                         fmt::format("it is past the limit of {} points", max_airfoil_points));
        points.push_back({{*x, *y}, lines.number()});
    }
    if (points.size() < 4)
        lines.refuse(interruption ? interruption->first : lines.number(),
                     fmt::format("it has {} points, and an airfoil needs at least 4; each line "
                                 "needs x and y, with a full stop before the decimals",
                                 points.size()));
    return points;
}

/// Puts the points of a Lednicer file in Selig's order. Its first two numbers are whole, and the
/// nose follows them.
void join_surfaces(std::vector<AirfoilPoint>& points, const TextLines& lines) {
    const auto [counts, line] = points.front();
    if (counts != glm::round(counts) || std::min(counts.x, counts.y) < 2 ||
        points[2].at.x < points[1].at.x)
        return;
    points.erase(points.begin());
    if (counts.x + counts.y != static_cast<double>(points.size()))
        lines.refuse(line, fmt::format("it announces {} and {} points, but {} follow", counts.x,
                                       counts.y, points.size()));
    std::reverse(points.begin(), points.begin() + static_cast<std::ptrdiff_t>(counts.x));
}

void check_outline(std::span<const AirfoilPoint> points, const AirfoilPoint& nose, double chord,
                   const TextLines& lines) {
    const double tolerance = chord_tolerance * chord;
    for (const AirfoilPoint& end : {points.front(), points.back()})
        if (!(end.at.x > nose.at.x + chord - tolerance))
            lines.refuse(end.line,
                         fmt::format("the outline ends at x = {:g}, and the trailing edge is at "
                                     "{:g}; it must go from there round the nose and back",
                                     end.at.x, nose.at.x + chord));
    for (std::size_t k = 1; k < points.size(); ++k) {
        const Vec2 step = points[k].at - points[k - 1].at;
        if (step.x * (&points[k] <= &nose ? 1 : -1) > 5 * tolerance || std::abs(step.y) > chord)
            lines.refuse(
                points[k].line,
                fmt::format("the point ({:g}, {:g}) does not follow from the one before it",
                            points[k].at.x, points[k].at.y));
    }
}

} // namespace

Polyline read_airfoil(std::string_view text, const std::string& name) {
    TextLines lines(text, name);
    std::vector<AirfoilPoint> points = read_points(lines);
    join_surfaces(points, lines);

    const AirfoilPoint& nose = *std::ranges::min_element(points, {}, x_of);
    const double chord = std::ranges::max(points, {}, x_of).at.x - nose.at.x;
    check_outline(points, nose, chord, lines);
    const double tail = (points.front().at.y + points.back().at.y) / 2;
    const Vec2 middle(nose.at.x + chord / 2, (nose.at.y + tail) / 2);
    Polyline section;
    for (const AirfoilPoint& point : points) section.push_back((point.at - middle) / chord);
    section.erase(std::unique(section.begin(), section.end()), section.end());
    if (section.front() == section.back()) section.pop_back();
    if (section.size() < 3)
        lines.refuse(nose.line, "it has only two different points, and so no outline");
    if (area_of(section) < 0) std::ranges::reverse(section);
    return section;
}

} // namespace whorl::io
