#include "ui/charts/measurement_tables.h"

#include "analysis/published.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// The columns of each body. Only a 3D scene has the last two.
constexpr auto body_columns = std::to_array<std::pair<const char*, double BodyReadout::*>>(
    {{"drag", &BodyReadout::drag},
     {"lift", &BodyReadout::lift},
     {"cd", &BodyReadout::cd},
     {"cl", &BodyReadout::cl},
     {"reynolds", &BodyReadout::reynolds},
     {"frequency", &BodyReadout::frequency},
     {"strouhal", &BodyReadout::strouhal},
     {"torque", &BodyReadout::torque},
     {"u", &BodyReadout::u},
     {"v", &BodyReadout::v},
     {"spin", &BodyReadout::spin},
     {"cd_pressure", &BodyReadout::cd_pressure},
     {"cd_friction", &BodyReadout::cd_friction},
     {"cm", &BodyReadout::cm},
     {"heat_flow", &BodyReadout::heat_flow},
     {"nusselt", &BodyReadout::nusselt},
     {"side", &BodyReadout::side},
     {"w", &BodyReadout::w}});

using io::number_cell;

void add_sample_columns(io::CsvRow& columns, const std::string& prefix, bool in_3d) {
    for (const char axis : std::string_view("xyz", in_3d ? 3 : 2)) columns.push_back(prefix + axis);
    for (const ProbeQuantity& quantity : probe_quantities_for(in_3d))
        columns.push_back(prefix + quantity.column);
}

/// With no sample, the cells are empty.
void add_sample_cells(io::CsvRow& row, const Sample* sample, bool in_3d) {
    for (int axis = 0; axis < (in_3d ? 3 : 2); ++axis)
        row.push_back(sample ? number_cell(Vec3(sample->at, sample->z)[axis]) : "");
    for (const ProbeQuantity& quantity : probe_quantities_for(in_3d))
        row.push_back(sample ? number_cell(quantity.of(*sample)) : "");
}

io::ResultTable history_table(const live::MeasurementLog& log, const Readouts& now) {
    io::ResultTable table{"history", {"step", "time"}};
    if (log.entries().empty()) return table;
    const std::size_t bodies = log.entries().back().bodies.size();
    std::vector<std::size_t> points;
    for (std::size_t i = 0; i < std::min(log.entries().back().probes.size(), now.probes.size());
         ++i)
        if (now.probes[i].size() == 1) points.push_back(i);
    if (points.empty() && bodies == 0) return table;

    const bool in_3d = now.layers > 0;
    const auto columns = std::span(body_columns).first(body_columns.size() - (in_3d ? 0 : 2));
    for (std::size_t i = 0; i < bodies; ++i)
        for (const auto& [name, member] : columns)
            table.columns.push_back(fmt::format("bodies.{}.{}", i, name));
    for (const std::size_t i : points)
        add_sample_columns(table.columns, fmt::format("probes.{}.", i), in_3d);
    for (const live::MeasurementLog::Entry& entry : log.entries()) {
        io::CsvRow row{std::to_string(entry.step), number_cell(entry.time)};
        for (std::size_t i = 0; i < bodies; ++i)
            for (const BodyReadout* const body = log.body_in(entry, i);
                 const auto& [name, member] : columns)
                row.push_back(body ? number_cell(body->*member) : "");
        for (const std::size_t i : points) add_sample_cells(row, log.probe_in(entry, i), in_3d);
        table.rows.push_back(std::move(row));
    }
    return table;
}

io::ResultTable profile_table(const Readouts& now, const Scene& scene) {
    const bool in_3d = now.layers > 0;
    io::ResultTable table{"profiles", {"probe", "source", "time"}};
    add_sample_columns(table.columns, "", in_3d);
    for (std::size_t i = 0; i < now.probes.size(); ++i) {
        if (now.probes[i].size() == 1) continue;
        for (const Sample& sample : now.probes[i]) {
            table.rows.push_back({std::to_string(i), "Whorl", number_cell(now.time)});
            add_sample_cells(table.rows.back(), &sample, in_3d);
        }
    }
    if (table.rows.empty()) return table;
    for (const analysis::PublishedProfile& profile : analysis::published_profiles(scene)) {
        const Probe& probe = scene.probes.at(profile.probe);
        const Vec3 from = position_3d(probe.at, probe.z.at);
        const Vec3 to(probe.to.value_or(probe.at), probe.z.to.value_or(from.z));
        for (const Vec2 point : profile.points) {
            io::CsvRow row{std::to_string(profile.probe), io::csv_quoted(profile.source), ""};
            for (int axis = 0; axis < (in_3d ? 3 : 2); ++axis)
                row.push_back(number_cell(from[axis] + point.x * (to[axis] - from[axis])));
            for (const ProbeQuantity& quantity : probe_quantities_for(in_3d))
                row.push_back(quantity.member == profile.quantity ? number_cell(point.y) : "");
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

} // namespace

std::vector<io::ResultTable> measurement_tables(const live::LiveSession& live,
                                                const Measurements& measurements) {
    const Readouts& now = live.snapshot().readouts;
    std::vector<io::ResultTable> tables;
    tables.push_back(history_table(measurements.logs[measurements.edited()], now));
    tables.push_back(profile_table(now, live.scene()));
    io::add_surface(tables.emplace_back(io::surface_table()), measurements.charted_body(),
                    live.snapshot().surface);
    if (measurements.charts.spectrum) tables.push_back(io::spectrum_table(measurements.spectrum));
    std::erase_if(tables, [](const io::ResultTable& table) { return table.rows.empty(); });
    return tables;
}

} // namespace whorl::ui
