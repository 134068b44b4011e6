#include "io/readout_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace whorl::io {
namespace {

using Json = nlohmann::ordered_json;

Json to_object(const Readouts& readouts, std::uint64_t hash) {
    return {{"step", readouts.step},
            {"time", readouts.time},
            {"grid", readouts.grid},
            {"residual", readouts.residual},
            {"iterations", readouts.iterations},
            {"substeps", readouts.substeps},
            {"divergence", readouts.divergence},
            {"ink", readouts.ink},
            {"energy", readouts.energy},
            {"max_speed", readouts.max_speed},
            {"step_ms", readouts.step_ms},
            // The prefix keeps a spreadsheet from taking a hash such as 12e45 for a number.
            {"hash", fmt::format("0x{:016x}", hash)},
            {"ledger",
             {{"start", readouts.ledger.start},
              {"added", readouts.ledger.added},
              {"faded", readouts.ledger.faded},
              {"outflow", readouts.ledger.outflow},
              {"numerical", readouts.ledger.numerical}}},
            {"unconverged", readouts.unconverged}};
}

std::string plain(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string brief(const Json& value) {
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    if (!value.is_object()) return plain(value);
    std::vector<std::string> parts;
    for (const auto& [name, part] : value.items()) parts.push_back(name + ' ' + brief(part));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

std::string to_json(const Readouts& readouts, std::uint64_t hash) {
    return to_object(readouts, hash).dump() + '\n';
}

std::string to_table(const Readouts& readouts, std::uint64_t hash) {
    const Json object = to_object(readouts, hash);
    std::string table;
    for (const auto& [name, value] : object.items())
        table += fmt::format("{:<11} {}\n", name, brief(value));
    return table;
}

std::string csv_header() {
    const Json flat = to_object({}, 0).flatten();
    std::vector<std::string> names;
    for (const auto& item : flat.items()) {
        std::string& name = names.emplace_back(item.key().substr(1));
        std::replace(name.begin(), name.end(), '/', '.');
    }
    return fmt::format("{}\n", fmt::join(names, ","));
}

std::string csv_row(const Readouts& readouts, std::uint64_t hash) {
    std::vector<std::string> cells;
    for (const Json& value : to_object(readouts, hash).flatten()) cells.push_back(plain(value));
    return fmt::format("{}\n", fmt::join(cells, ","));
}

} // namespace whorl::io
