#include "ui/instruments/tables.h"

#include "analysis/published.h"
#include "ui/instruments/instruments.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

struct Column {
    const char* name;
    double BodyReadout::*member;
};

constexpr auto body_columns = std::to_array<Column>({{"drag", &BodyReadout::drag},
                                                     {"lift", &BodyReadout::lift},
                                                     {"cd", &BodyReadout::cd},
                                                     {"cl", &BodyReadout::cl},
                                                     {"reynolds", &BodyReadout::reynolds},
                                                     {"frequency", &BodyReadout::frequency},
                                                     {"strouhal", &BodyReadout::strouhal},
                                                     {"side", &BodyReadout::side}});

std::string cell(double value) {
    return fmt::format(",{:.9g}", value);
}

std::string quoted_cell(std::string_view text) {
    std::string quoted = ",\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string sample_header(std::string_view prefix, bool in_3d) {
    std::string header = fmt::format(",{0}x,{0}y", prefix);
    if (in_3d) header += fmt::format(",{}z", prefix);
    for (const Gauge& gauge : gauges_for(in_3d))
        header += fmt::format(",{}{}", prefix, gauge.column);
    return header;
}

std::string sample_cells(const Sample& sample, bool in_3d) {
    std::string cells = cell(sample.at.x) + cell(sample.at.y) + (in_3d ? cell(sample.z) : "");
    for (const Gauge& gauge : gauges_for(in_3d)) cells += cell(gauge.of(sample));
    return cells;
}

/// The cells of an object that was not there yet are empty.
std::string history_table(const Logbook& logbook, const Readouts& now) {
    if (logbook.entries().empty()) return "";
    const Logbook::Entry& last = logbook.entries().back();
    std::vector<std::size_t> points;
    for (std::size_t i = 0; i < std::min(last.probes.size(), now.probes.size()); ++i)
        if (now.probes[i].size() == 1) points.push_back(i);
    if (points.empty() && last.bodies.empty()) return "";

    const bool in_3d = now.layers > 0;
    const auto columns = std::span(body_columns).first(body_columns.size() - (in_3d ? 0 : 1));
    std::string text = "step,time";
    for (std::size_t i = 0; i < last.bodies.size(); ++i)
        for (const Column& column : columns) text += fmt::format(",bodies.{}.{}", i, column.name);
    for (const std::size_t i : points) text += sample_header(fmt::format("probes.{}.", i), in_3d);
    for (const Logbook::Entry& entry : logbook.entries()) {
        text += fmt::format("\n{}", entry.step) + cell(entry.time);
        for (std::size_t i = 0; i < last.bodies.size(); ++i)
            for (const Column& column : columns)
                text += i < entry.bodies.size() ? cell(entry.bodies[i].*column.member) : ",";
        for (const std::size_t i : points)
            text += i < entry.probes.size()
                        ? sample_cells(entry.probes[i], in_3d)
                        : std::string((in_3d ? 3 : 2) + gauges_for(in_3d).size(), ',');
    }
    return text + '\n';
}

std::string profile_table(const Readouts& now, const Scene& scene) {
    const bool in_3d = now.layers > 0;
    std::string rows;
    for (std::size_t i = 0; i < now.probes.size(); ++i)
        if (now.probes[i].size() > 1)
            for (const Sample& sample : now.probes[i])
                rows +=
                    fmt::format("{},Whorl{}{}\n", i, cell(now.time), sample_cells(sample, in_3d));
    if (rows.empty()) return "";
    for (const analysis::PublishedProfile& profile : analysis::published_profiles(scene)) {
        const Probe& probe = scene.probes.at(profile.probe);
        for (const Vec2 point : profile.points) {
            const Vec2 at = probe.at + point.x * (probe.to.value_or(probe.at) - probe.at);
            rows += std::to_string(profile.probe) + quoted_cell(profile.source) + ',' + cell(at.x) +
                    cell(at.y);
            const double z = position_3d(probe.at, probe.z.at).z;
            if (in_3d) rows += cell(std::lerp(z, probe.z.to.value_or(z), point.x));
            for (const Gauge& gauge : gauges_for(in_3d))
                rows += gauge.member == profile.quantity ? cell(point.y) : ",";
            rows += '\n';
        }
    }
    return "probe,source,time" + sample_header("", in_3d) + '\n' + rows;
}

} // namespace

std::vector<CsvTable> measurement_tables(const Workbench& bench) {
    if (bench.histories.empty()) return {};
    const Readouts& now = bench.live.snapshot().readouts;
    const std::size_t side = std::min(index_of(bench.live.edited()), bench.histories.size() - 1);
    std::vector<CsvTable> tables{{"history", history_table(bench.histories[side].logbook(), now)},
                                 {"profiles", profile_table(now, bench.live.scene())}};
    std::erase_if(tables, [](const CsvTable& table) { return table.text.empty(); });
    return tables;
}

} // namespace whorl::ui
