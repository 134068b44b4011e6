#include "ui/charts/tunnel_plots.h"

#include "analysis/reference.h"
#include "geometry/signed_distance.h"
#include "ui/widgets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

/// Where a point of the surface is plotted: along an airfoil's chord, by its angle round a circle,
/// or else by the distance along the outline.
struct SurfaceAxis {
    SurfaceAxis(const Obstacle& obstacle, const BodyReadout& body)
        : is_airfoil(obstacle.shape == Shape::airfoil),
          is_round(SignedDistance(obstacle).is_round()), chord(obstacle.chord),
          pose(live::current_pose(body)) {}

    [[nodiscard]] double of(const SurfacePoint& point) const {
        return is_airfoil ? 0.5 + pose.to_local(point.at).x / chord
               : is_round ? point.angle
                          : point.length;
    }
    [[nodiscard]] const char* label() const {
        return is_airfoil ? "x / chord"
               : is_round ? "degrees from the front, over the top"
                          : "distance along the outline, clockwise";
    }

    bool is_airfoil;
    bool is_round;
    double chord;
    Pose pose;
};

Series curve_of(std::string_view source, Vec2 range, double (*value)(double)) {
    Series series{std::string(source), colors::muted};
    constexpr int pieces = 80;
    for (int k = 0; k <= pieces; ++k) {
        const double reynolds = std::lerp(range.x, range.y, 1.0 * k / pieces);
        series.values.emplace_back(reynolds, value(reynolds));
    }
    return series;
}

} // namespace

std::string drag_error_text(const BodyReadout& body) {
    return body.drag_error > 0.5 ? "over 50%" : fmt::format("{:.0f}%", 100 * body.drag_error);
}

Plot surface_plot(const live::LiveSession& live, std::size_t body, BodyQuantity quantity) {
    const bool of_pressure = quantity == BodyQuantity::surface_pressure;
    const BodyReadout& now = live.snapshot().readouts.bodies.at(body);
    const bool scaled = now.reference_speed > 0;
    Plot plot{fmt::format("{} on obstacle {}", of_pressure ? "Pressure" : "Wall shear", body + 1),
              "",
              of_pressure ? (scaled ? "pressure coefficient Cp" : "pressure")
                          : (scaled ? "friction coefficient Cf" : "wall shear")};
    if (body >= live.scene().obstacles.size()) return plot;
    const SurfaceAxis axis(live.scene().obstacles[body], now);
    const auto member = of_pressure ? (scaled ? &SurfacePoint::cp : &SurfacePoint::pressure)
                                    : (scaled ? &SurfacePoint::cf : &SurfacePoint::shear);
    plot.x_label = axis.label();
    plot.series = {{axis.is_airfoil ? "upper side" : "", colors::forces[0]},
                   {axis.is_airfoil ? "lower side" : "", colors::forces[1]},
                   {"", colors::text, Series::Style::rings}};
    const std::vector<SurfacePoint>& points = live.snapshot().surface;
    double last = axis.is_round ? 360 : axis.is_airfoil ? 1 : 1e-9;
    for (std::size_t k = 0; k < points.size() && points[k].outline == 0; ++k) {
        // The outline runs clockwise, and so toward the nose on an airfoil's lower side.
        const bool is_lower =
            axis.is_airfoil && axis.of(points[std::min(k + 1, points.size() - 1)]) <
                                   axis.of(points[k > 0 ? k - 1 : 0]);
        const Vec2 value(axis.of(points[k]),
                         points[k].*member * (is_lower && !of_pressure ? -1 : 1));
        plot.series[is_lower ? 1 : 0].values.push_back(value);
        last = std::max(last, value.x);
        if (points[k].kind != SurfacePoint::Kind::separation) continue;
        plot.series[2].values.push_back(value);
        plot.series[2].name +=
            (plot.series[2].name.empty() ? "separation at " : ", ") + short_number(value.x);
    }
    if (plot.series[2].values.size() > 4) plot.series[2].name = "separation";
    for (Series& series : plot.series)
        std::ranges::sort(series.values, {}, [](Vec2 value) { return value.x; });
    plot.x = {0, last};
    plot.y = range_of(plot.series, 0);
    return plot;
}

Plot published_plot(const live::LiveSession& live, const Measurements& measurements,
                    std::size_t body, BodyQuantity quantity) {
    namespace cylinder = analysis::open_cylinder;
    const bool of_drag = quantity == BodyQuantity::drag_curve;
    const BodyReadout& now = live.snapshot().readouts.bodies.at(body);
    Plot plot{"Cylinder in the open",
              "Reynolds number",
              of_drag ? "mean drag coefficient" : "Strouhal number",
              {0, std::max(200.0, 1.1 * now.reynolds)}};
    plot.series.push_back(of_drag ? curve_of(cylinder::henderson, cylinder::henderson_range,
                                             cylinder::drag_coefficient)
                                  : curve_of(cylinder::williamson, cylinder::williamson_range,
                                             cylinder::strouhal_number));
    if (of_drag) {
        Series& table = plot.series.emplace_back(
            Series{"Fornberg 1980, Park et al. 1998", colors::text, Series::Style::crosses});
        for (const cylinder::Drag& drag : cylinder::drags)
            table.values.emplace_back(drag.reynolds, drag.coefficient);
    }
    const double own = of_drag
                           ? measurements.logs[measurements.edited()].mean_cd(body).value_or(now.cd)
                           : now.strouhal;
    if (now.reynolds > 0 && own > 0)
        plot.series.push_back({fmt::format("obstacle {}: {:.3f}", body + 1, own),
                               colors::forces[0],
                               Series::Style::rings,
                               {{now.reynolds, own}}});
    plot.y = range_of(plot.series, 0);
    return plot;
}

Plot spectrum_plot(std::span<const Vec2> spectrum) {
    Plot plot{"Energy spectrum", "wavenumber k, radians/length", "E(k)", {1, 10}, {0.1, 1}};
    plot.is_logarithmic = true;
    if (spectrum.size() < 3) return plot;
    spectrum = spectrum.subspan(1);
    const Vec2 peak = std::ranges::max(spectrum, {}, [](Vec2 point) { return point.y; });
    if (!(peak.y > 1e-30 && peak.y < 1e30)) return plot;
    plot.x = {spectrum.front().x, spectrum.back().x};
    plot.y = {1e-7 * peak.y, 3 * peak.y};
    const Vec2 end(plot.x.max, 2 * peak.y * std::pow(plot.x.max / peak.x, -5.0 / 3));
    plot.series = {
        {"", colors::curves[1], Series::Style::curve, {spectrum.begin(), spectrum.end()}},
        {"slope −5/3", colors::muted, Series::Style::faint, {{peak.x, 2 * peak.y}, end}}};
    return plot;
}

} // namespace whorl::ui
