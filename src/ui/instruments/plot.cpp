#include "ui/instruments/plot.h"

#include "analysis/published.h"
#include "ui/numbers.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace whorl::ui {
namespace {

constexpr double shown_steps = 900;

Range latest_times(const live::Snapshot& snapshot) {
    const double span = shown_steps * snapshot.time_step;
    const double start = std::max(snapshot.readouts.time - span, 0.0);
    return {start, start + span};
}

/// Holds all values but the share `spared` at each end, and has some height.
Range range_of(const std::vector<Series>& all, double spared) {
    std::optional<Range> range;
    for (const Series& series : all) {
        std::vector<double> values;
        for (const Vec2 value : series.values)
            if (std::isfinite(value.y)) values.push_back(value.y);
        if (values.empty()) continue;
        std::sort(values.begin(), values.end());
        const auto skipped = static_cast<std::size_t>(spared * static_cast<double>(values.size()));
        const Range own{values[skipped], values[values.size() - 1 - skipped]};
        range = {std::min(range.value_or(own).min, own.min),
                 std::max(range.value_or(own).max, own.max)};
    }
    const auto [low, high] = range.value_or(Range{});
    const double size = std::max(std::abs(low), std::abs(high));
    if (size < 1e-9) return {-1, 1};
    const double margin =
        std::max((high - low) * (spared > 0 ? 0.08 : 0), 0.01 * size - (high - low));
    return {low - margin, high + margin};
}

/// Gives the other side of a comparison, and then the edited one, each with its style.
template <class Visit>
void for_sides(const Workbench& bench, const Visit& visit) {
    const std::size_t count = bench.histories.size();
    const std::size_t edited = std::min(index_of(bench.live.edited()), count - 1);
    if (count > 1) visit(1 - edited, Series::Style::faint);
    visit(edited, Series::Style::curve);
}

std::string side_name(const Workbench& bench, std::size_t side) {
    return bench.histories.size() == 1 ? "" : side == 0 ? "A" : "B";
}

void add_history(Plot& plot, const Workbench& bench, std::size_t probe, const Gauge& gauge) {
    const Sample& now = bench.live.snapshot().readouts.probes.at(probe).front();
    plot.title += fmt::format(" at ({}, {}{})", short_number(now.at.x), short_number(now.at.y),
                              bench.live.snapshot().sheet ? ", " + short_number(now.z) : "");
    plot.x_label = "time, s";
    plot.x = latest_times(bench.live.snapshot());
    plot.numbers.push_back({"now", short_number(gauge.of(now))});
    for_sides(bench, [&](std::size_t side, Series::Style style) {
        Series series{side_name(bench, side), probe_color(probe), style};
        for (const auto& [time, sample] : bench.histories[side].logbook().readings_of(probe))
            if (time >= plot.x.min) series.values.emplace_back(time, gauge.of(sample));
        plot.series.push_back(std::move(series));
    });
}

void add_profile(Plot& plot, const Workbench& bench, std::size_t probe, const Gauge& gauge) {
    const Readouts& now = bench.live.snapshot().readouts;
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
    for_sides(bench, [&](std::size_t side, Series::Style style) {
        const Readouts& own = bench.live.snapshots().sides.at(side).readouts;
        if (probe >= own.probes.size() || own.probes[probe].size() < 2) return;
        const std::string name = side_name(bench, side);
        Series series{fmt::format("{} at {:.1f} s", name.empty() ? "Whorl" : name, own.time),
                      probe_color(probe), style};
        const auto last = static_cast<double>(own.probes[probe].size() - 1);
        for (const Sample& sample : own.probes[probe])
            series.values.emplace_back(static_cast<double>(series.values.size()) / last,
                                       gauge.of(sample));
        add(std::move(series));
    });
    bool first = true;
    for (const analysis::PublishedProfile& profile :
         analysis::published_profiles(bench.live.scene()))
        if (profile.probe == probe && profile.quantity == gauge.member)
            add(std::exchange(first, false)
                    ? Series{profile.source, colors::text, Series::Style::rings, profile.points}
                    : Series{profile.source, colors::curves.back(), Series::Style::crosses,
                             profile.points});
}

} // namespace

colors::Rgba probe_color(std::size_t probe) {
    return colors::curves.at(probe % colors::curves.size());
}

Plot force_plot(const Workbench& bench, std::size_t body) {
    const BodyReadout& now = bench.live.snapshot().readouts.bodies.at(body);
    const bool scaled = has_coefficients(now);
    Plot plot{fmt::format("Forces on obstacle {}", body + 1), "time, s",
              scaled                        ? "coefficient"
              : bench.live.snapshot().sheet ? "force"
                                            : "force per unit depth",
              latest_times(bench.live.snapshot())};
    const std::array members{scaled ? &BodyReadout::cd : &BodyReadout::drag,
                             scaled ? &BodyReadout::cl : &BodyReadout::lift};
    for_sides(bench, [&](std::size_t side, Series::Style style) {
        for (const int axis : {0, 1}) {
            Series series{"", colors::forces.at(axis), style};
            // The first steps set the fluid moving, with a force that would dwarf the rest.
            for (const Logbook::Entry& entry : bench.histories[side].logbook().entries())
                if (entry.time >= plot.x.min && entry.step > 2 && body < entry.bodies.size())
                    series.values.emplace_back(entry.time, entry.bodies[body].*members.at(axis));
            plot.series.push_back(std::move(series));
        }
    });
    plot.y = range_of(plot.series, 0.02);
    if (scaled)
        plot.numbers = {{"drag CD", fmt::format("{:.3f}", now.cd), colors::forces[0]},
                        {"lift CL", fmt::format("{:.3f}", now.cl), colors::forces[1]}};
    plot.numbers.push_back({"drag", short_number(now.drag), scaled ? 0 : colors::forces[0]});
    plot.numbers.push_back({"lift", short_number(now.lift), scaled ? 0 : colors::forces[1]});
    if (bench.live.snapshot().sheet) plot.numbers.push_back({"side", short_number(now.side)});
    const auto add = [&](const char* name, double value, const char* unit) {
        plot.numbers.push_back({name, value > 0 ? short_number(value) + unit : "–"});
    };
    add("Reynolds", now.reynolds, "");
    add("shedding", now.frequency, " Hz");
    add("Strouhal", now.strouhal, "");
    add("reference length", now.reference_length, "");
    add("reference speed", now.reference_speed, "");
    if (scaled && !bench.histories.empty()) {
        const std::size_t side =
            std::min(index_of(bench.live.edited()), bench.histories.size() - 1);
        add("mean CD", bench.histories[side].logbook().mean_cd(body).value_or(0), "");
    }
    return plot;
}

Plot probe_plot(const Workbench& bench, std::size_t probe) {
    const Gauge& gauge = bench.instruments.gauge_of(probe, bench.live.scene());
    const std::string_view unit = gauge.unit;
    Plot plot{fmt::format("Probe {}", probe + 1), "",
              fmt::format("{}{}{}", gauge.column, unit.empty() ? "" : ", ", unit)};
    if (bench.live.snapshot().readouts.probes.at(probe).size() == 1)
        add_history(plot, bench, probe, gauge);
    else
        add_profile(plot, bench, probe, gauge);
    plot.y = range_of(plot.series, 0);
    return plot;
}

} // namespace whorl::ui
