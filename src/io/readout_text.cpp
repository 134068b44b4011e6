#include "io/readout_text.h"

#include "base/strings.h"
#include "scene/carried_scalars.h"
#include "scene/edges.h"
#include "scene/keys/options.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace whorl::io {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto derived_body_readouts = std::to_array<std::pair<const char*, double BodyReadout::*>>(
    {{"pressure_drag", &BodyReadout::pressure_drag},
     {"friction_drag", &BodyReadout::friction_drag},
     {"cd_pressure", &BodyReadout::cd_pressure},
     {"cd_friction", &BodyReadout::cd_friction},
     {"cm", &BodyReadout::cm},
     {"mean_drag", &BodyReadout::mean_drag},
     {"mean_lift", &BodyReadout::mean_lift},
     {"rms_drag", &BodyReadout::rms_drag},
     {"rms_lift", &BodyReadout::rms_lift},
     {"mean_cd", &BodyReadout::mean_cd},
     {"mean_cl", &BodyReadout::mean_cl},
     {"rms_cd", &BodyReadout::rms_cd},
     {"rms_cl", &BodyReadout::rms_cl},
     {"averaged", &BodyReadout::averaged},
     {"wetted_area", &BodyReadout::wetted_area},
     {"heat_flow", &BodyReadout::heat_flow},
     {"nusselt", &BodyReadout::nusselt},
     {"cells", &BodyReadout::cells},
     {"drag_error", &BodyReadout::drag_error}});

Json to_list(const std::vector<BodyReadout>& bodies, bool is_3d) {
    Json list = Json::array();
    for (const BodyReadout& body : bodies) {
        list.push_back({{"drag", body.drag},
                        {"lift", body.lift},
                        {"cd", body.cd},
                        {"cl", body.cl},
                        {"reynolds", body.reynolds},
                        {"frequency", body.frequency},
                        {"strouhal", body.strouhal},
                        {"x", body.at.x},
                        {"y", body.at.y},
                        {"turn", body.turn},
                        {"reference_length", body.reference_length},
                        {"reference_speed", body.reference_speed}});
        if (is_3d) list.back().update({{"side", body.side}, {"z", body.z}});
        list.back().update({{"u", body.u}, {"v", body.v}});
        if (is_3d) list.back()["w"] = body.w;
        list.back().update({{"spin", body.spin}, {"torque", body.torque}});
        for (const auto& [name, member] : derived_body_readouts) list.back()[name] = body.*member;
    }
    return list;
}

/// A line probe has a list of numbers where a point probe has one number.
Json to_list(const std::vector<std::vector<Sample>>& probes, bool is_3d) {
    Json list = Json::array();
    for (const auto& samples : probes) {
        Json& probe = list.emplace_back();
        for (const Sample& sample : samples) {
            const auto put = [&](const std::string& name, double value) {
                if (samples.size() > 1)
                    probe[name].push_back(value);
                else
                    probe[name] = value;
            };
            put("x", sample.at.x), put("y", sample.at.y), put("u", sample.u), put("v", sample.v);
            put("pressure", sample.pressure);
            put("temperature", sample.temperature), put("ink", sample.ink);
            if (is_3d) put("z", sample.z), put("w", sample.w);
            put("fuel", sample.fuel);
        }
    }
    return list;
}

/// `scalar` is null for the volume of a liquid.
Json to_object(const Ledger& ledger, const CarriedScalar* scalar) {
    Json object{{"start", ledger.start},
                {"added", ledger.added},
                {"faded", ledger.faded},
                {"outflow", ledger.outflow}};
    if (scalar && scalar->edge_value) object["conducted"] = ledger.conducted;
    if (scalar == &fuel_scalar) object["burnt"] = ledger.burnt;
    object["numerical"] = ledger.numerical;
    return object;
}

Json to_object(const Readouts& readouts, std::optional<std::uint64_t> hash) {
    const bool is_3d = readouts.layers > 0;
    Json grid = readouts.grid;
    if (is_3d) grid.push_back(readouts.layers);
    Json edges;
    for (std::size_t side = 0; side < (is_3d ? 6 : 4); ++side)
        edges[std::string(side_names[side])] = {{"heat_flow", readouts.edges[side].heat_flow},
                                                {"nusselt", readouts.edges[side].nusselt}};
    return {{"step", readouts.step},
            {"time", readouts.time},
            {"grid", grid},
            {"residual", readouts.residual},
            {"iterations", readouts.iterations},
            {"substeps", readouts.substeps},
            {"divergence", readouts.divergence},
            {"ink", readouts.ink},
            {"energy", readouts.energy},
            {"max_speed", readouts.max_speed},
            {"step_ms", readouts.step_ms},
            // The prefix keeps a spreadsheet from taking a hash such as 12e45 for a number.
            {"hash", hash ? Json(fmt::format("0x{:016x}", *hash)) : Json()},
            {"ledger", to_object(readouts.ledger, &ink_scalar)},
            {"unconverged", readouts.unconverged},
            {"heat", readouts.heat},
            {"heat_ledger", to_object(readouts.heat_ledger, &temperature_scalar)},
            {"fuel", readouts.fuel},
            {"fuel_ledger", to_object(readouts.fuel_ledger, &fuel_scalar)},
            {"dark_ink", readouts.dark_ink},
            {"liquid", readouts.liquid},
            {"liquid_ledger", to_object(readouts.liquid_ledger, nullptr)},
            {"particles", readouts.particles},
            {"edges", edges},
            {"bodies", to_list(readouts.bodies, is_3d)},
            {"probes", to_list(readouts.probes, is_3d)},
            {"preset", readouts.preset ? presets.at(static_cast<std::size_t>(*readouts.preset)).word
                       : readouts.has_liquid ? "liquid"
                                             : "mixed"},
            {"warnings", readouts.warnings}};
}

std::string joined_warnings(const Readouts& readouts) {
    return fmt::format("{}", fmt::join(readouts.warnings, " | "));
}

/// Adds the GPU engine's readouts. A CSV leaves them out, as they are the same in every row.
Json with_engine(Json object, const Readouts& readouts) {
    if (!readouts.gpu) return object;
    const auto [passes, precision] = readouts.gpu->settings;
    object["renderer"] = readouts.gpu->renderer;
    object["gpu"] = {{"passes", pass_kinds.at(static_cast<std::size_t>(passes)).word},
                     {"precision", precisions.at(static_cast<std::size_t>(precision)).word}};
    return object;
}

std::string plain(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Adds a cell for each number or text in `value`, with nested names joined by dots.
void flatten(const Json& value, const std::string& name, CsvRecord& record) {
    if (value.is_structured()) {
        for (const auto& [key, part] : value.items())
            flatten(part, name.empty() ? key : fmt::format("{}.{}", name, key), record);
    } else {
        record.columns.push_back(name);
        record.cells.push_back(plain(value));
    }
}

/// Formats a value for the table. A long list of numbers is shortened to its range.
std::string brief(const Json& value) {
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    if (value.is_array() && value.size() > 2 && value.front().is_number_float())
        return fmt::format("{} to {}", brief(*std::min_element(value.begin(), value.end())),
                           brief(*std::max_element(value.begin(), value.end())));
    if (!value.is_object()) return plain(value);
    std::vector<std::string> parts;
    for (const auto& [name, part] : value.items()) parts.push_back(name + ' ' + brief(part));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

std::string to_json(const Readouts& readouts, std::optional<std::uint64_t> hash) {
    return with_engine(to_object(readouts, hash), readouts)
               .dump(-1, ' ', false, Json::error_handler_t::replace) +
           '\n';
}

std::string to_table(const Readouts& readouts, std::uint64_t hash) {
    Json object = with_engine(to_object(readouts, hash), readouts);
    object["warnings"] = readouts.warnings.empty() ? "none" : joined_warnings(readouts);
    std::string table;
    for (const auto& [name, value] : object.items()) {
        if (name != "bodies" && name != "probes" && name != "edges")
            table += fmt::format("{:<11} {}\n", name, brief(value));
        else
            for (const auto& [index, item] : value.items())
                if (name != "edges" || item["heat_flow"] != 0)
                    table +=
                        fmt::format("{:<11} {}\n", fmt::format("{}.{}", name, index), brief(item));
    }
    return table;
}

std::vector<double> readouts_named(const Readouts& readouts, std::span<const std::string> names) {
    const auto [columns, cells] = to_csv(readouts, 0);
    std::vector<double> numbers;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(columns, name);
        if (found == columns.end()) {
            const std::vector<std::string_view> known(columns.begin(), columns.end());
            throw InputError("there is no readout " + in_quotes(name) + did_you_mean(name, known));
        }
        const Json number = Json::parse(cells[found - columns.begin()], nullptr, false);
        if (!number.is_number())
            throw InputError(fmt::format("the readout {} is not a number", in_quotes(name)));
        numbers.push_back(number.get<double>());
    }
    return numbers;
}

// All the warnings share one cell. Its commas become semicolons, so that a tool which cuts lines at
// commas finds as many cells in each.
CsvRecord to_csv(const Readouts& readouts, std::uint64_t hash) {
    std::string warnings = joined_warnings(readouts);
    std::ranges::replace(warnings, ',', ';');
    Json object = to_object(readouts, hash);
    object["warnings"] = warnings.empty() ? warnings : csv_quoted(warnings);
    CsvRecord record;
    flatten(object, "", record);
    return record;
}

} // namespace whorl::io
