// The command `whorl study`, which sweeps a key or refines the grid.

#include "analysis/study.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/headless.h"
#include "app/progress.h"
#include "base/strings.h"
#include "io/documents/document_file.h"
#include "io/files/output_file.h"
#include "io/readout_text.h"
#include "io/scenes/scene_reader.h"
#include "io/shapes/text_lines.h"
#include "os/system.h"
#include "ui/charts/plot_svg.h"
#include "ui/charts/study_report.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>

namespace whorl::app {
namespace {

io::ParsedScene scene_to_study(const SourceOptions& source) {
    if (!io::source_is_document({source.source, {}}))
        return io::read_scene(
            io::fetch_scene(source.source.value_or(io::builtin_scene_names().front())),
            source.settings);
    return io::with_settings(
        {io::read_document(*source.source).scene(), io::KeyLocations(*source.source)},
        source.settings);
}

/// Splits text at a separator, but not inside brackets.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char letter : text) {
        depth += letter == '[' || letter == '(' ? 1 : letter == ']' || letter == ')' ? -1 : 0;
        letter == separator&& depth == 0 ? static_cast<void>(parts.emplace_back())
                                         : parts.back().push_back(letter);
    }
    for (std::string& part : parts) part = std::string(trimmed(part));
    return parts;
}

/// The values of --sweep, from a list with commas or from FROM:TO:COUNT.
std::vector<std::string> sweep_values(std::string_view text) {
    const std::vector<std::string> range = split_outside_brackets(text, ':');
    if (range.size() == 1 || !io::number_in(range[0])) return split_outside_brackets(text, ',');
    const std::optional<double> to = io::number_in(range[1]);
    const double count = range.size() == 3 ? io::number_in(range[2]).value_or(0) : 0;
    if (!to || count != std::floor(count) || count < 2 || count > analysis::max_study_runs)
        throw InputError(fmt::format("--sweep: {} must be FROM:TO:COUNT, with a count from 2 to {}",
                                     in_quotes(text), analysis::max_study_runs));
    std::vector<std::string> values(static_cast<std::size_t>(count));
    for (std::size_t k = 0; k < values.size(); ++k)
        values[k] = fmt::format("{:.12g}", std::lerp(*io::number_in(range[0]), *to,
                                                     static_cast<double>(k) / (count - 1)));
    return values;
}

analysis::StudyPlan sweep_plan(const io::ParsedScene& parsed, const std::string& sweep) {
    const std::size_t equals = sweep.find('=');
    if (equals == std::string::npos)
        throw InputError("--sweep takes KEY=VALUES, as in reynolds=20,40,100, not " +
                         in_quotes(sweep));
    analysis::StudyPlan plan{lower_case(trimmed(sweep.substr(0, equals)))};
    const std::vector<std::string> values = sweep_values(sweep.substr(equals + 1));
    if (std::ssize(values) > analysis::max_study_runs)
        throw InputError(fmt::format("--sweep has {} values, past the limit of {}", values.size(),
                                     analysis::max_study_runs));
    const bool are_numbers = std::ranges::all_of(
        values, [](const std::string& value) { return io::number_in(value).has_value(); });
    if (plan.key == analysis::reynolds_key && !are_numbers)
        throw InputError("--sweep: each Reynolds number must be a number");
    for (const std::string& value : values) {
        const double x =
            are_numbers ? *io::number_in(value) : static_cast<double>(plan.runs.size() + 1);
        plan.runs.push_back(
            {value, x,
             plan.key == analysis::reynolds_key
                 ? analysis::with_reynolds_number(parsed.scene, 0, x)
                 : io::with_settings(parsed, std::array{plan.key + '=' + value}, "--sweep").scene});
    }
    return plan;
}

analysis::StudyPlan plan_for(const io::ParsedScene& parsed, const SpanOptions& span,
                             const StudyOptions& options) {
    analysis::StudyPlan plan =
        options.refine ? analysis::refinement_plan(parsed.scene, options.grids.value_or(3),
                                                   options.ratio.value_or(1.5))
                       : sweep_plan(parsed, *options.sweep);
    plan.readouts = options.readouts.empty() ? analysis::default_readouts(plan.runs.front().scene)
                                             : options.readouts;
    for (const analysis::StudyPlan::Run& run : plan.runs)
        plan.until = std::max(plan.until, analysis::settling_time(run.scene).value_or(0));
    plan.until = span.until.value_or(plan.until);
    if (plan.until == 0)
        throw InputError("this scene has no body in a stream, so a study needs --until SECONDS");
    const std::optional<double> own = parsed.scene.measure.from;
    plan.from = span.from.value_or(own && *own < plan.until ? *own : 0.6 * plan.until);
    if (plan.from > plan.until)
        throw InputError(fmt::format("--from {:g} is past the end of the runs, at {:g} s",
                                     plan.from, plan.until));
    // A misspelt readout is refused before any run.
    Readouts shape{.bodies = std::vector<BodyReadout>(parsed.scene.obstacles.size()),
                   .layers = parsed.scene.domain.depth ? 1 : 0};
    for (const Probe& probe : parsed.scene.probes)
        shape.probes.emplace_back(probe.to ? probe.samples : 1);
    std::ignore = io::readouts_named(shape, plan.readouts);
    return plan;
}

std::string study_json(const analysis::StudyPlan& plan,
                       std::span<const analysis::RunResult> results) {
    using Json = nlohmann::ordered_json;
    Json all{
        {"key", plan.key}, {"from", plan.from}, {"until", plan.until}, {"runs", Json::array()}};
    for (std::size_t k = 0; k < results.size(); ++k) {
        Json& run = all["runs"].emplace_back(Json{{"value", plan.runs[k].label},
                                                  {"drifts", results[k].drifts},
                                                  {"error", results[k].error}});
        for (std::size_t i = 0; i < results[k].values.size(); ++i) {
            const std::optional<double> value = results[k].values[i];
            run["readouts"][plan.readouts[i]] = value ? Json(*value) : Json();
        }
    }
    for (std::size_t i = 0; i < plan.readouts.size(); ++i)
        if (const auto limit = analysis::extrapolation_of(plan, results, i))
            all["extrapolated"][plan.readouts[i]] = {
                {"value", limit->value},
                {"error", limit->error},
                {"order", limit->order ? Json(*limit->order) : Json()}};
    return all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string aligned_text(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows)
        for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], row[k].size());
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t k = 0; k < row.size(); ++k)
            line += fmt::format("{:<{}}  ", one_line(row[k]), widths[k]);
        text += std::string(trimmed(line)) + '\n';
    }
    return text;
}

void wait_for(const analysis::Study& study) {
    constexpr std::int64_t whole = 1000;
    Progress progress(false);
    while (!study.is_done() && !os::interrupted()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        const auto done = static_cast<std::int64_t>(whole * study.progress());
        progress.update(done, whole - done);
    }
}

} // namespace

void run_study(const SourceOptions& source, const SpanOptions& span, const StudyOptions& options) {
    const io::InputList inputs;
    const io::ParsedScene parsed = scene_to_study(source);
    const analysis::StudyPlan plan = plan_for(parsed, span, options);
    io::FilePlan files = start_file_plan(inputs);
    if (options.csv) files.writes("--csv", *options.csv);
    if (options.plot) files.writes("--plot", *options.plot);
    files.check();
    for (const auto& path : {options.csv, options.plot})
        if (path) io::check_writable(*path);
    warn_before_run(plan.runs.front().scene);

    const analysis::Study study(
        plan, ui::study_resources(source.threads.value_or(os::default_threads())));
    wait_for(study);
    const std::vector<analysis::RunResult> results = study.results();
    if (options.csv) io::write_table(*options.csv, ui::study_table(plan, results));
    if (options.plot) ui::write_svg(*options.plot, ui::study_plot(plan, results, 0));
    print(source.json ? study_json(plan, results) : aligned_text(ui::study_summary(plan, results)));
    if (std::ranges::any_of(results, &analysis::RunResult::drifts))
        warn("a run had not settled by the end; raise --until");
    if (!study.is_done()) throw RunError("interrupted; the table has the runs that had ended");
    for (std::size_t k = 0; k < results.size(); ++k)
        if (!results[k].error.empty())
            throw RunError(fmt::format("the run with {} = {} failed: {}", plan.key,
                                       plan.runs[k].label, results[k].error));
}

} // namespace whorl::app
