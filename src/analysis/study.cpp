#include "analysis/study.h"

#include "base/stopwatch.h"
#include "base/strings.h"
#include "base/threads.h"
#include "scene/dimensions.h"
#include "scene/methods.h"
#include "whorl/error.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

constexpr double max_settled_drift = 0.01;

bool is_statistic(std::string_view name) {
    const std::string_view last = last_part(name);
    return last.starts_with("mean_") || last.starts_with("rms_") || last == "strouhal" ||
           last == "frequency" || name.find("ledger") != std::string_view::npos;
}

/// Whether a zero of this readout stands for an unknown value. The frequency needs a lift that
/// oscillates, the Reynolds number needs viscosity, and the force coefficients need a stream.
bool zero_is_unknown(std::string_view name, const Readouts& readouts) {
    const std::optional<std::size_t> body = body_of_readout(name);
    if (!body) return false;
    const std::string_view last = last_part(name);
    if (last == "strouhal" || last == "frequency" || last == "reynolds") return true;
    const bool is_coefficient =
        last.starts_with("cd") || last.ends_with("cd") || last.ends_with("cl") || last == "cm";
    return is_coefficient && readouts.bodies.at(*body).reference_speed == 0;
}

double hann_mean(std::span<const double> values) {
    double sum = 0;
    double weights = 0;
    for (std::size_t k = 0; k < values.size(); ++k) {
        const double weight = std::pow(std::sin(std::numbers::pi * (static_cast<double>(k) + 0.5) /
                                                static_cast<double>(values.size())),
                                       2);
        sum += weight * values[k], weights += weight;
    }
    return sum / weights;
}

std::optional<double> result_of(std::string_view name, std::span<const double> series,
                                const Readouts& at_end) {
    const double value = is_statistic(name) ? series.back() : hann_mean(series);
    if (value == 0 && zero_is_unknown(name, at_end)) return std::nullopt;
    return value;
}

bool drifts(std::span<const double> values) {
    const std::size_t half = values.size() / 2;
    const double size =
        std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
    return half > 0 && std::abs(hann_mean(values.first(half)) - hann_mean(values.last(half))) >
                           max_settled_drift * size;
}

/// The scene of a run. Ink that acts on nothing and is not measured is left out, as it can take
/// most of the time.
Scene scene_to_run(const StudyPlan& plan, std::size_t index) {
    Scene scene = plan.runs[index].scene;
    scene.engine = Engine::cpu;
    const auto mentions = [&](std::string_view word) {
        return std::ranges::any_of(plan.readouts, [&](const std::string& name) {
            return name.find(word) != std::string::npos;
        });
    };
    scene.measure.from =
        mentions(".mean_") || mentions(".rms_") ? std::optional(plan.from) : std::nullopt;
    if (scene.ink.weight != 0 || mentions("ink") || mentions("ledger") ||
        std::ranges::count(scene.formulas, "ink.weight", &Formula::key) > 0)
        return scene;
    scene.ink.scale = 1;
    std::erase_if(scene.emitters.list, [](const Emitter& one) {
        return !one.velocity && one.heat == 0 && one.swell == 0 && one.fuel == 0 && !one.liquid &&
               !one.drain && one.formulas.empty();
    });
    return scene;
}

} // namespace

struct Study::ActiveRun {
    std::size_t index;
    Session session;
    std::vector<std::vector<double>> series; ///< For each readout.
};

Study::Study(StudyPlan plan, Resources resources)
    : plan_(std::move(plan)), resources_(std::move(resources)), threads_per_run_(resources_.cores),
      results_(plan_.runs.size()), fractions_(plan_.runs.size()) {
    if (!has_threads) return;
    const int count =
        plan_.refines ? 1 : std::min(resources_.cores, static_cast<int>(plan_.runs.size()));
    threads_per_run_ = resources_.cores / std::max(count, 1);
    workers_.reserve(count);
    for (int k = 0; k < count; ++k)
        workers_.emplace_back([this] {
            std::unique_ptr<ActiveRun> run;
            while (!stopping_ && advance(run)) continue;
        });
}

Study::~Study() {
    stop();
}

void Study::stop() {
    stopping_ = true;
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
    own_run_.reset();
}

void Study::work_for(double seconds) {
    const Stopwatch watch;
    while (!has_threads && !stopping_ && advance(own_run_) && watch.seconds() < seconds) continue;
}

bool Study::advance(std::unique_ptr<ActiveRun>& run) {
    const std::size_t index = run ? run->index : started_++;
    if (index >= plan_.runs.size()) return false;
    try {
        if (!run) {
            run = std::make_unique<ActiveRun>(
                ActiveRun{index,
                          {scene_to_run(plan_, index), resources_.make_solver(threads_per_run_)},
                          std::vector<std::vector<double>>(plan_.readouts.size())});
            run->session.interrupt_when([this] { return stopping_.load(); });
        }
        run->session.step();
        const double time = run->session.time();
        const bool ends = time > plan_.until - 1e-6 * run->session.scene().time.step;
        Readouts latest;
        if (time > plan_.from || ends) {
            latest = run->session.readouts();
            const std::vector<double> values = resources_.read(latest, plan_.readouts);
            for (std::size_t k = 0; k < values.size(); ++k) run->series[k].push_back(values[k]);
        }
        if (!ends) {
            const std::scoped_lock lock(mutex_);
            fractions_[index] = time / plan_.until;
            return true;
        }
        RunResult result{.drifts = drifts(run->series.front())};
        for (std::size_t k = 0; k < run->series.size(); ++k)
            result.values.push_back(result_of(plan_.readouts[k], run->series[k], latest));
        end_run(index, std::move(result));
    } catch (const Interrupted&) {
        return false;
    } catch (const std::exception& error) {
        end_run(index, {.error = error.what()});
    }
    run.reset();
    return true;
}

void Study::end_run(std::size_t index, RunResult result) {
    const std::scoped_lock lock(mutex_);
    results_[index] = std::move(result);
    fractions_[index] = 1;
    ++ended_;
}

std::vector<RunResult> Study::results() const {
    const std::scoped_lock lock(mutex_);
    return results_;
}

double Study::progress() const {
    const std::scoped_lock lock(mutex_);
    double done = 0;
    double all = 0;
    for (std::size_t k = 0; k < fractions_.size(); ++k) {
        const Grid grid = velocity_grid(plan_.runs[k].scene);
        const double cost = static_cast<double>(grid.cells()) / grid.h;
        done += cost * fractions_[k], all += cost;
    }
    return done / all;
}

std::optional<Extrapolation>
extrapolation_of(const StudyPlan& plan, std::span<const RunResult> results, std::size_t readout) {
    if (!plan.refines || results.size() < 3) return std::nullopt;
    std::vector<Vec2> points;
    for (std::size_t k = results.size() - 3; k < results.size(); ++k) {
        const std::optional<double> value = results[k].value(readout);
        if (!value) return std::nullopt;
        points.emplace_back(1 / plan.runs[k].x, *value);
    }
    return extrapolate(points, uses_runge_kutta(plan.runs.front().scene) ? 2 : 1);
}

} // namespace whorl::analysis
