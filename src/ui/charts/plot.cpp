#include "ui/charts/plot.h"

#include "analysis/published.h"
#include "base/function_ref.h"
#include "ui/charts/tunnel_plots.h"
#include "ui/widgets/numbers.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

namespace whorl::ui {
namespace {

constexpr double shown_steps = 900;

Range latest_times(const live::Snapshot& snapshot) {
    const double span = shown_steps * snapshot.time_step;
    const double start = std::max(snapshot.readouts.time - span, 0.0);
    return {start, start + span};
}

/// Visits the other side of a comparison and then the edited one, each with its style.
template <class Visit>
void for_sides(const Measurements& measurements, const Visit& visit) {
    const std::size_t edited = measurements.edited();
    if (measurements.logs.size() > 1) visit(1 - edited, Series::Style::faint);
    visit(edited, Series::Style::curve);
}

std::string side_name(const Measurements& measurements, std::size_t side) {
    return measurements.logs.size() == 1 ? "" : side == 0 ? "A" : "B";
}

void add_history(Plot& plot, const live::LiveSession& live, const Measurements& measurements,
                 std::size_t probe, const ProbeQuantity& quantity) {
    const Sample& now = live.snapshot().readouts.probes.at(probe).front();
    plot.title += fmt::format(" at ({}, {}{})", short_number(now.at.x), short_number(now.at.y),
                              live.snapshot().plane ? ", " + short_number(now.z) : "");
    plot.x_label = "time, s";
    plot.x = latest_times(live.snapshot());
    plot.numbers.push_back({"now", short_number(quantity.of(now))});
    for_sides(measurements, [&](std::size_t side, Series::Style style) {
        Series series{side_name(measurements, side), probe_color(probe), style};
        for (const auto& [time, sample] : measurements.logs[side].probe_series(probe))
            if (time >= plot.x.min) series.values.emplace_back(time, quantity.of(sample));
        plot.series.push_back(std::move(series));
    });
}

void add_profile(Plot& plot, const live::LiveSession& live, const Measurements& measurements,
                 std::size_t probe, const ProbeQuantity& quantity) {
    const Readouts& now = live.snapshot().readouts;
    const Vec3 from(now.probes.at(probe).front().at, now.probes[probe].front().z);
    const Vec3 to(now.probes[probe].back().at, now.probes[probe].back().z);
    // A line along an axis is plotted against that coordinate.
    const bool slanted = (from.x != to.x) + (from.y != to.y) + (from.z != to.z) > 1;
    const int axis = from.z != to.z ? 2 : from.x == to.x ? 1 : 0;
    const Vec2 ends = slanted ? Vec2(0, glm::distance(from, to)) : Vec2(from[axis], to[axis]);
    plot.x_label = slanted ? "distance along the line" : std::array{"x", "y", "z"}.at(axis);
    plot.x = {std::min(ends.x, ends.y),
              std::max({ends.x, ends.y, std::min(ends.x, ends.y) + 1e-9})};
    const char* lead = " on";
    for (int other = 0; !slanted && other < (now.layers > 0 ? 3 : 2); ++other)
        if (other != axis)
            plot.title += fmt::format("{} {} = {}", std::exchange(lead, ","), "xyz"[other],
                                      short_number(from[other]));
    const auto add = [&](Series series) {
        for (Vec2& value : series.values) value.x = std::lerp(ends.x, ends.y, value.x);
        if (ends.y < ends.x) std::reverse(series.values.begin(), series.values.end());
        plot.series.push_back(std::move(series));
    };
    for_sides(measurements, [&](std::size_t side, Series::Style style) {
        const Readouts& own = live.snapshots().sides.at(side).readouts;
        if (probe >= own.probes.size() || own.probes[probe].size() < 2) return;
        const std::string name = side_name(measurements, side);
        Series series{fmt::format("{} at {:.1f} s", name.empty() ? "Whorl" : name, own.time),
                      probe_color(probe), style};
        const auto last = static_cast<double>(own.probes[probe].size() - 1);
        for (const Sample& sample : own.probes[probe])
            series.values.emplace_back(static_cast<double>(series.values.size()) / last,
                                       quantity.of(sample));
        add(std::move(series));
    });
    bool first = true;
    for (const analysis::PublishedProfile& profile : analysis::published_profiles(live.scene()))
        if (profile.probe == probe && profile.quantity == quantity.member)
            add(std::exchange(first, false)
                    ? Series{profile.source, colors::text, Series::Style::rings, profile.points}
                    : Series{profile.source, colors::curves.back(), Series::Style::crosses,
                             profile.points});
}

void add_body_series(Plot& plot, const Measurements& measurements, std::size_t body,
                     colors::Rgba color, FunctionRef<double(const BodyReadout&)> value) {
    for_sides(measurements, [&](std::size_t side, Series::Style style) {
        Series series{"", color, style};
        // The first steps set the fluid moving, with a force that would dwarf the rest.
        const live::MeasurementLog& log = measurements.logs[side];
        for (const live::MeasurementLog::Entry& entry : log.entries())
            if (entry.time >= plot.x.min && entry.step > 2)
                if (const BodyReadout* const then = log.body_in(entry, body))
                    series.values.emplace_back(entry.time, value(*then));
        plot.series.push_back(std::move(series));
    });
}

} // namespace

Range range_of(const std::vector<Series>& all, double excluded) {
    std::optional<Range> range;
    for (const Series& series : all) {
        std::vector<double> values;
        for (const Vec2 value : series.values)
            if (std::isfinite(value.y)) values.push_back(value.y);
        if (values.empty()) continue;
        std::sort(values.begin(), values.end());
        const auto skipped =
            static_cast<std::size_t>(excluded * static_cast<double>(values.size()));
        const Range own{values[skipped], values[values.size() - 1 - skipped]};
        range = {std::min(range.value_or(own).min, own.min),
                 std::max(range.value_or(own).max, own.max)};
    }
    const auto [low, high] = range.value_or(Range{});
    const double size = std::max(std::abs(low), std::abs(high));
    if (size < 1e-9) return {-1, 1};
    const double margin =
        std::max((high - low) * (excluded > 0 ? 0.08 : 0), 0.01 * size - (high - low));
    return {low - margin, high + margin};
}

colors::Rgba probe_color(std::size_t probe) {
    return colors::curves.at(probe % colors::curves.size());
}

Plot force_plot(const live::LiveSession& live, const Measurements& measurements, std::size_t body) {
    const BodyReadout& now = live.snapshot().readouts.bodies.at(body);
    const bool scaled = has_coefficients(now);
    Plot plot{fmt::format("Forces on obstacle {}", body + 1), "time, s",
              scaled                  ? "coefficient"
              : live.snapshot().plane ? "force"
                                      : "force per unit depth",
              latest_times(live.snapshot())};
    const std::array members{scaled ? &BodyReadout::cd : &BodyReadout::drag,
                             scaled ? &BodyReadout::cl : &BodyReadout::lift};
    for (const int axis : {0, 1})
        add_body_series(plot, measurements, body, colors::forces.at(axis),
                        [&](const BodyReadout& then) { return then.*members.at(axis); });
    plot.y = range_of(plot.series, 0.02);
    if (scaled)
        plot.numbers = {{"drag CD", fmt::format("{:.3f}", now.cd), colors::forces[0]},
                        {"lift CL", fmt::format("{:.3f}", now.cl), colors::forces[1]}};
    plot.numbers.push_back({"drag", short_number(now.drag), scaled ? 0 : colors::forces[0]});
    plot.numbers.push_back({"lift", short_number(now.lift), scaled ? 0 : colors::forces[1]});
    if (live.snapshot().plane) plot.numbers.push_back({"side force", short_number(now.side)});
    plot.numbers.push_back({"torque", short_number(now.torque)});
    const auto add = [&](const char* name, double value, const char* unit) {
        plot.numbers.push_back({name, value > 0 ? short_number(value) + unit : "–"});
    };
    add("Reynolds number", now.reynolds, "");
    add("shedding frequency", now.frequency, " Hz");
    add("Strouhal number", now.strouhal, "");
    add("reference length", now.reference_length, "");
    add("reference speed", now.reference_speed, "");
    if (scaled)
        add("mean CD", measurements.logs[measurements.edited()].mean_cd(body).value_or(0), "");
    if (now.drag_error > notable_drag_error)
        plot.numbers.push_back({"likely grid error", drag_error_text(now)});
    return plot;
}

Plot body_plot(const live::LiveSession& live, const Measurements& measurements, std::size_t body,
               BodyQuantity quantity) {
    if (is_along_surface(quantity)) return surface_plot(live, body, quantity);
    if (quantity == BodyQuantity::drag_curve || quantity == BodyQuantity::strouhal_curve)
        return published_plot(live, measurements, body, quantity);
    if (quantity == BodyQuantity::forces) return force_plot(live, measurements, body);
    Plot plot{fmt::format("{} {} obstacle {}",
                          body_quantity_names.at(static_cast<std::size_t>(quantity)),
                          quantity == BodyQuantity::torque ? "on" : "of", body + 1),
              "time, s", "", latest_times(live.snapshot())};
    const auto add = [&](const char* name, colors::Rgba color, auto value) {
        const auto read = [&](const BodyReadout& one) { return std::invoke(value, one); };
        add_body_series(plot, measurements, body, color, read);
        plot.numbers.push_back(
            {name, short_number(read(live.snapshot().readouts.bodies.at(body))), color});
    };
    if (quantity == BodyQuantity::torque) {
        plot.y_label = "torque, anticlockwise";
        add("torque", colors::torque, &BodyReadout::torque);
    } else if (quantity == BodyQuantity::heat) {
        plot.y_label = "Nusselt number";
        add("Nusselt number", colors::forces[0], &BodyReadout::nusselt);
        plot.numbers.push_back(
            {"heat flow", short_number(live.snapshot().readouts.bodies[body].heat_flow)});
    } else if (quantity == BodyQuantity::spin) {
        plot.y_label = "degrees/s, anticlockwise";
        add("spin", colors::motion, &BodyReadout::spin);
    } else if (quantity == BodyQuantity::position) {
        plot.y_label = "length";
        add("x", colors::forces[0], [](const BodyReadout& one) { return one.at.x; });
        add("y", colors::forces[1], [](const BodyReadout& one) { return one.at.y; });
    } else {
        plot.y_label = "length/s";
        add("u", colors::forces[0], &BodyReadout::u);
        add("v", colors::forces[1], &BodyReadout::v);
    }
    plot.y = range_of(
        plot.series, quantity == BodyQuantity::torque || quantity == BodyQuantity::heat ? 0.02 : 0);
    return plot;
}

Plot probe_plot(const live::LiveSession& live, const Measurements& measurements,
                std::size_t probe) {
    const ProbeQuantity& quantity = measurements.charts.quantity_of(probe, live.scene());
    const std::string_view unit = quantity.unit;
    Plot plot{fmt::format("Probe {}", probe + 1), "",
              fmt::format("{}{}{}", quantity.column, unit.empty() ? "" : ", ", unit)};
    if (live.snapshot().readouts.probes.at(probe).size() == 1)
        add_history(plot, live, measurements, probe, quantity);
    else
        add_profile(plot, live, measurements, probe, quantity);
    plot.y = range_of(plot.series, 0);
    return plot;
}

std::vector<glm::vec2> decimated(std::span<const glm::vec2> curve, float width) {
    if (curve.size() <= 2) return {curve.begin(), curve.end()};
    std::vector<glm::vec2> kept{curve.front()};
    const auto end = curve.end() - 1;
    for (auto first = curve.begin() + 1; first != end;) {
        const auto past = std::find_if(
            first + 1, end, [&](glm::vec2 point) { return std::abs(point.x - first->x) >= width; });
        const auto [lowest, highest] =
            std::minmax_element(first, past, [](glm::vec2 a, glm::vec2 b) { return a.y < b.y; });
        kept.push_back(*std::min(lowest, highest));
        if (lowest != highest) kept.push_back(*std::max(lowest, highest));
        first = past;
    }
    kept.push_back(curve.back());
    return kept;
}

} // namespace whorl::ui
