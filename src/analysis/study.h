#pragma once

#include "analysis/richardson.h"
#include "analysis/study_plan.h"
#include "whorl/session.h"

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <thread>

namespace whorl::analysis {

/// What one run of a study has given.
struct RunResult {
    /// One for each readout, once the run has ended well. A readout that the run could not measure,
    /// such as the Strouhal number of a steady wake, has no value.
    std::vector<std::optional<double>> values{};
    /// The first readout's mean differs by more than 1% between the halves of the interval.
    bool drifts = false;
    std::string error{}; ///< Why the run failed, if it did.

    /// There is also none if the run has failed or has not ended.
    [[nodiscard]] std::optional<double> value(std::size_t readout) const {
        return values.empty() ? std::nullopt : values[readout];
    }
};

/// Carries out a plan in the background, on the CPU. A sweep's runs share out the cores, and those
/// of a refinement take all of them in turn, since the finest takes most of the time.
///
/// A readout is averaged with a Hann window, so that a part of a period at either end hardly
/// counts. One that is a statistic itself, such as a mean or a Strouhal number, is read at the end.
class Study {
public:
    struct Resources {
        int cores = 1;
        std::function<std::unique_ptr<Solver>(int threads)> make_solver;
        /// Picks the named numbers. It throws `InputError` for a name that is none.
        std::vector<double> (*read)(const Readouts&, std::span<const std::string>);
    };

    Study(StudyPlan plan, Resources resources);
    Study(const Study&) = delete;
    Study& operator=(const Study&) = delete;
    ~Study();

    /// Ends the runs that are under way, and starts no more. The finished ones keep their results.
    void stop();

    /// In a build with no threads, the runs advance only here, for about so many wall seconds.
    void work_for(double seconds);

    [[nodiscard]] const StudyPlan& plan() const { return plan_; }
    [[nodiscard]] std::vector<RunResult> results() const;
    /// From 0 to 1, by the likely cost of each run.
    [[nodiscard]] double progress() const;
    [[nodiscard]] bool is_done() const { return stopping_ || ended_ == plan_.runs.size(); }

private:
    struct ActiveRun;

    /// Starts the next run if there is no active one, and takes a step. Returns whether there is
    /// more to do.
    bool advance(std::unique_ptr<ActiveRun>& run);
    void end_run(std::size_t index, RunResult result);

    StudyPlan plan_;
    Resources resources_;
    int threads_per_run_;
    std::atomic<std::size_t> started_ = 0;
    std::atomic<std::size_t> ended_ = 0;
    std::atomic<bool> stopping_ = false;
    mutable std::mutex mutex_;
    std::vector<RunResult> results_;
    std::vector<double> fractions_;
    std::unique_ptr<ActiveRun> own_run_; ///< That of `work_for`.
    std::vector<std::thread> workers_;
};

/// The extrapolation of one readout of a refinement, if its three finest grids have measured it.
[[nodiscard]] std::optional<Extrapolation>
extrapolation_of(const StudyPlan& plan, std::span<const RunResult> results, std::size_t readout);

} // namespace whorl::analysis
