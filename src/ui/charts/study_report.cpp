#include "ui/charts/study_report.h"

#include "base/strings.h"
#include "io/readout_text.h"
#include "io/shapes/text_lines.h"
#include "os/system.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

using StudyRows = std::vector<std::vector<std::string>>;

/// How the cells of a study's table are written.
struct CellFormat {
    int digits;
    std::string (*text)(std::string_view);
    std::string_view unmeasured;

    [[nodiscard]] std::string number(std::optional<double> value) const {
        return value ? fmt::format("{:.{}g}", *value, digits) : std::string(unmeasured);
    }
};

/// There are no rows until some readout can be extrapolated.
StudyRows extrapolation_rows(const analysis::StudyPlan& plan,
                             std::span<const analysis::RunResult> results,
                             const CellFormat& format) {
    StudyRows rows{{"order"}, {"extrapolated"}, {"error"}};
    bool has_limit = false;
    for (std::size_t i = 0; i < plan.readouts.size(); ++i) {
        const auto limit = analysis::extrapolation_of(plan, results, i);
        if (limit) {
            rows[0].push_back(limit->order ? fmt::format("{:.2f}", *limit->order) : "none");
            rows[1].push_back(format.number(limit->value));
            rows[2].push_back(fmt::format("{:.2g}", limit->error));
            has_limit = true;
        } else {
            for (auto& row : rows) row.emplace_back();
        }
    }
    if (!has_limit) return {};
    const bool lacks_order = std::ranges::count(rows[0], "none") > 0;
    rows[0].emplace_back();
    rows[1].emplace_back(lacks_order ? "with no order it is the finest grid" : "");
    rows[2].emplace_back();
    return rows;
}

StudyRows study_rows(const analysis::StudyPlan& plan, std::span<const analysis::RunResult> results,
                     const CellFormat& format) {
    StudyRows rows{{plan.key}};
    rows[0].insert(rows[0].end(), plan.readouts.begin(), plan.readouts.end());
    rows[0].emplace_back("note");
    for (std::size_t k = 0; k < results.size(); ++k) {
        const std::string& label = plan.runs[k].label;
        auto& row = rows.emplace_back(1, io::number_in(label) ? label : format.text(label));
        for (const std::optional<double> value : results[k].values)
            row.push_back(format.number(value));
        row.resize(rows[0].size() - 1);
        row.emplace_back(!results[k].error.empty()   ? "failed"
                         : results[k].values.empty() ? "not finished"
                         : results[k].drifts         ? "not settled"
                                                     : "");
    }
    std::ranges::move(extrapolation_rows(plan, results, format), std::back_inserter(rows));
    return rows;
}

/// The window counts the obstacles from 1, and a readout's name counts them from 0.
std::string label_with_obstacle(const std::string& readout) {
    const std::optional<std::size_t> body = analysis::body_of_readout(readout);
    return body ? fmt::format("{} of obstacle {}", study_label(readout), *body + 1) : readout;
}

void add_extrapolation(Plot& plot, const analysis::Extrapolation& limit) {
    const auto [order, value, error] = limit;
    const Vec2 finest = plot.series.front().values.front();
    Series fit{"", colors::curves[1], Series::Style::faint};
    for (int k = 0; k <= 40 && order; ++k) {
        const double size = plot.series.front().values.at(2).x * k / 40;
        fit.values.emplace_back(size,
                                value + (finest.y - value) * std::pow(size / finest.x, *order));
    }
    plot.series.push_back(std::move(fit));
    plot.series.push_back(
        {"", colors::good, Series::Style::bars, {{0, value - error}, {0, value + error}}});
    plot.series.push_back({"", colors::good, Series::Style::rings, {{0, value}}});
    plot.numbers = {{order ? "extrapolated" : "finest grid",
                     fmt::format("{:.5g} ± {:.2g}", value, error), colors::good},
                    {"observed order", order ? fmt::format("{:.2f}", *order)
                                             : "none, as the results do not converge steadily"}};
}

} // namespace

std::string study_label(std::string_view name) {
    constexpr std::array<std::array<std::string_view, 2>, 6> labels{
        {{analysis::reynolds_key, "Reynolds number"},
         {"grid.resolution", "resolution"},
         {"cd", "drag CD"},
         {"cl", "lift CL"},
         {"strouhal", "Strouhal number"},
         {"nusselt", "Nusselt number"}}};

    if (analysis::body_of_readout(name)) name = last_part(name);
    for (const auto& [key, label] : labels)
        if (key == name) return std::string(label);
    return std::string(name);
}

analysis::Study::Resources study_resources(int cores) {
    return {cores, [](int threads) { return make_cpu_solver({threads, os::free_memory}); },
            io::readouts_named};
}

StudyRows study_summary(const analysis::StudyPlan& plan,
                        std::span<const analysis::RunResult> results) {
    return study_rows(plan, results,
                      {5, [](std::string_view text) { return std::string(text); }, "not measured"});
}

io::ResultTable study_table(const analysis::StudyPlan& plan,
                            std::span<const analysis::RunResult> results) {
    const StudyRows rows = study_rows(
        plan, results, {9, [](std::string_view text) { return io::csv_quoted(text); }, ""});
    return {"study", rows.front(), {rows.begin() + 1, rows.end()}};
}

Plot study_plot(const analysis::StudyPlan& plan, std::span<const analysis::RunResult> results,
                std::size_t readout) {
    const std::string& name = plan.readouts.at(readout);
    const bool is_numeric = std::ranges::all_of(
        plan.runs, [](const auto& run) { return io::number_in(run.label).has_value(); });
    Plot plot{
        fmt::format("{} from {:g} to {:g} s", label_with_obstacle(name), plan.from, plan.until),
        plan.refines ? "cell size"
        : is_numeric ? study_label(plan.key)
                     : plan.key + ", by its place in the list",
        study_label(name)};
    Series points{"", colors::curves[1], Series::Style::rings};
    Range xs{plan.refines ? 0 : plan.runs.front().x, plan.refines ? 0 : plan.runs.front().x};
    for (std::size_t k = 0; k < results.size(); ++k) {
        const double x = plan.refines ? velocity_grid(plan.runs[k].scene).h : plan.runs[k].x;
        xs = {std::min(xs.min, x), std::max(xs.max, x)};
        if (const auto value = results[k].value(readout)) points.values.emplace_back(x, *value);
    }
    std::ranges::sort(points.values, {}, [](Vec2 value) { return value.x; });
    plot.series.push_back(points);
    if (const auto limit = analysis::extrapolation_of(plan, results, readout))
        add_extrapolation(plot, *limit);
    else if (is_numeric)
        plot.series.push_back({"", points.color, Series::Style::curve, points.values});
    const double margin = xs.max > xs.min ? 0.05 * (xs.max - xs.min) : 1;
    plot.x = {xs.min - margin, xs.max + margin};
    plot.y = range_of(plot.series, 0);
    return plot;
}

} // namespace whorl::ui
