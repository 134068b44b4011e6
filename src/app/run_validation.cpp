#include "app/commands.h"

#include "analysis/validation.h"
#include "app/console.h"
#include "app/open_session.h"
#include "base/strings.h"
#include "os/system.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::app {
namespace {

using Json = nlohmann::ordered_json;
using Bound = analysis::Comparison::Bound;

bool matches_name(const analysis::Case& one, const std::string& name) {
    const std::string lower = lower_case(name);
    return one.name == lower || one.name.starts_with(lower + '-');
}

std::vector<analysis::Case> chosen_cases(const std::vector<std::string>& names) {
    std::vector<analysis::Case> chosen;
    std::vector<std::string_view> known;
    for (const analysis::Case& one : analysis::validation_cases()) {
        known.push_back(one.name);
        if (names.empty() ||
            std::ranges::any_of(names, [&](const auto& name) { return matches_name(one, name); }))
            chosen.push_back(one);
    }
    for (const std::string& name : names)
        if (std::ranges::none_of(chosen, [&](const auto& one) { return matches_name(one, name); }))
            throw InputError(fmt::format("there is no case {}; the cases are {}", in_quotes(name),
                                         fmt::join(known, ", ")));
    return chosen;
}

std::string bound_of(const analysis::Comparison& row) {
    switch (row.bound) {
    case Bound::relative: return fmt::format("{:g}%", 100 * row.within);
    case Bound::absolute: return fmt::format("{:g}", row.within);
    case Bound::at_least: return fmt::format("≥ {:g}", row.within);
    case Bound::at_most: return fmt::format("≤ {:g}", row.within);
    case Bound::none: break;
    }
    return "none";
}

std::string line_of(const analysis::Comparison& row) {
    const double difference = row.ours - row.published;
    return fmt::format("  {:<31}{:>10.5g}{:>11.5g}{:>10}{:>7}  {:<6}{}\n", row.quantity, row.ours,
                       row.published,
                       row.bound == Bound::relative
                           ? fmt::format("{:+.2f}%", 100 * difference / std::abs(row.published))
                           : fmt::format("{:+.4f}", difference),
                       bound_of(row),
                       !row.holds()               ? "MISS"
                       : row.bound == Bound::none ? ""
                                                  : "ok",
                       row.source);
}

Json object_of(const analysis::Comparison& row) {
    Json object{{"quantity", row.quantity}, {"ours", row.ours},       {"published", row.published},
                {"source", row.source},     {"bound", bound_of(row)}, {"passed", row.holds()}};
    if (!row.line.empty()) object["line"] = row.line;
    return object;
}

/// Lets the cases open their scenes with the user's `--set` and `--threads` added.
analysis::Driver driver_for(const SourceOptions& source) {
    const auto open = [&source](const std::string& scene, std::vector<std::string> settings) {
        settings.insert(settings.end(), source.settings.begin(), source.settings.end());
        Session session =
            open_session({scene, std::move(settings), source.threads}, headless_engines());
        session.interrupt_when(os::interrupted);
        return session;
    };
    return {open};
}

} // namespace

void run_validation(const SourceOptions& source, const std::vector<std::string>& names) {
    const std::vector<analysis::Case> cases = chosen_cases(names);
    Json results = Json::array();
    std::vector<std::string_view> missed;
    for (const analysis::Case& one : cases) {
        const auto rows = one.run(driver_for(source));
        const bool passed = std::ranges::all_of(rows, &analysis::Comparison::holds);
        if (!passed) missed.push_back(one.name);
        if (source.json) {
            Json& result = results.emplace_back(
                Json{{"name", one.name}, {"about", one.about}, {"passed", passed}});
            for (const analysis::Comparison& row : rows)
                result["comparisons"].push_back(object_of(row));
            continue;
        }
        if (&one == cases.data())
            print(fmt::format("{:>43}{:>11}{:>10}{:>7}{:8}source\n", "ours", "published", "off by",
                              "bound", ""));
        print(fmt::format("{}: {}\n", one.name, one.about));
        for (const analysis::Comparison& row : rows) print(line_of(row));
    }
    if (source.json) print(Json{{"passed", missed.empty()}, {"cases", results}}.dump() + '\n');
    if (!missed.empty())
        throw RunError(fmt::format("{} of {} cases missed: {}", missed.size(), cases.size(),
                                   fmt::join(missed, ", ")));
}

} // namespace whorl::app
