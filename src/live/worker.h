#pragma once

#include "analysis/race.h"
#include "analysis/viscosity.h"
#include "live/sides.h"
#include "live/task_queue.h"

#include <array>
#include <bitset>
#include <future>
#include <optional>
#include <string>
#include <vector>

namespace whorl::live {

/// What the timeline bar shows of one side's recording.
struct RecordingSummary {
    static constexpr std::size_t bins = 256;

    double end = 0;      ///< Its length in simulated seconds.
    bool behind = false; ///< Whether part of it lies ahead of the present.
    std::size_t keyframe_bytes = 0;
    std::bitset<bins> edits{}; ///< Which of its equal intervals have an edit in them.
};

/// All that the window shows of its sessions at one moment.
struct Snapshots {
    std::vector<Snapshot> sides;
    std::optional<Snapshot> difference; ///< A − B.
    std::array<int, 2> substeps_done{}; ///< By side, as is the next.
    std::array<RecordingSummary, 2> recordings{};
    std::array<std::optional<std::string>, 2> next_edits{}; ///< Their labels, by `Direction`.
    std::size_t undo_depth = 0;
    View view = View::ink; ///< The view that the fields were chosen for.

    void capture(Sides& from, const CaptureRequest& request);
};

/// A measurement that is made on a copy of one side, and so leaves the flow as it is.
struct Experiment {
    enum class Kind { race, viscosity };

    Kind kind = Kind::race;
    Side side = Side::a;

    bool operator==(const Experiment&) const = default;
};

/// The outcome of an experiment, with the scene and the step that it was made on.
struct ExperimentResult {
    Side side = Side::a;
    Scene scene;
    std::int64_t step = 0;
    std::variant<std::vector<analysis::SolverHistory>, analysis::ViscosityMeasurement> result;
};

/// An undo or a redo that has been made.
struct UndoResult {
    Direction direction;
    std::string label;
    bool counts_changed = false; ///< Whether objects have been added or removed.
};

/// One frame's work for the solver's thread: operations, an experiment, steps, and snapshots.
struct Job {
    /// A seek that is not finished stays in this list, with the operations after it.
    std::vector<Operation> operations;
    std::optional<Experiment> experiment; ///< It is removed if it is interrupted.
    StepUnit unit = StepUnit::step;
    int units = 0;
    double budget = 0; ///< After this many wall seconds no further unit is begun.
    CaptureRequest request;

    // The worker fills in the rest.
    Snapshots snapshots;
    int units_done = 0;
    std::string error; ///< Why an operation was refused, or the experiment failed.
    /// The sessions' scenes, whenever they may differ from what the window has predicted.
    std::vector<Scene> scenes;
    std::optional<UndoResult> undone; ///< The latest.
    std::optional<SideBlowUp> blow_up;
    std::optional<ExperimentResult> result;
    std::vector<std::optional<Document>> documents; ///< One for each fetch; empty if out of memory.
    bool jumped = false;                            ///< It has made a seek, or opened a document.
    bool stuck = false;       ///< A recorded edit was refused, or a step is too slow to go on.
    bool interrupted = false; ///< A step has been interrupted.
};

/// Owns the sessions and runs jobs on them, one at a time, on a thread of its own. In a build
/// without threads, `collect` runs the job.
class Worker {
public:
    explicit Worker(Sides sides) : sides_(std::move(sides)) {}
    ~Worker() { interrupt(); }

    /// Starts a job. The one before must have been collected.
    void start(Job job);
    /// Returns the job that was started, if it finishes within that many seconds.
    [[nodiscard]] std::optional<Job> collect(double seconds);
    /// Makes the running job give up its steps, its seek or its experiment. It gets a grace period
    /// first, so that quick steps all finish, however fast the edits come.
    void interrupt();
    /// Interrupts the running job, waits for it, and hands over the sessions.
    [[nodiscard]] Sides& stop();

private:
    [[nodiscard]] Job run(Job job);
    void apply_operations(Job& job);
    bool seek(Job& job, std::size_t index, Timeline::Deadline deadline);
    void fetch_during_seek(Job& job, std::size_t index);
    void run_experiment(Experiment experiment, Job& job);
    void advance(Job& job);

    Sides sides_;
    std::future<Job> running_;
    TaskQueue thread_; ///< It comes last, so that it stops before the rest is destroyed.
};

} // namespace whorl::live
