#pragma once

#include "analysis/race.h"
#include "analysis/viscosity.h"
#include "live/reel.h"
#include "live/sides.h"
#include "live/snapshot.h"

#include <array>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace whorl::live {

/// What is shown of one moment.
struct Snapshots {
    std::vector<Snapshot> sides;
    std::optional<Snapshot> difference; ///< A − B.
    std::array<int, 2> substeps_done{}; ///< By side, as `Sides` counts them.
    std::array<Reel, 2> reels{};
    View view = View::ink; ///< What their fields were chosen for.

    void capture(Sides& from, const Framing& framing);
};

/// A measurement on a copy of one side, which leaves the flow as it is.
struct Trial {
    enum class Kind { race, viscosity };

    Kind kind = Kind::race;
    Side side = Side::a;

    bool operator==(const Trial&) const = default;
};

/// What a trial found, and what it was made on.
struct Finding {
    Side side = Side::a;
    Scene scene;
    std::int64_t step = 0;
    std::variant<std::vector<analysis::SolverHistory>, analysis::ViscosityMeasurement> result;
};

/// An undo or a redo that has been made.
struct Travel {
    bool back = true;
    std::string edit;       ///< As in `Trail::Ends`.
    bool recounted = false; ///< Objects have come or gone.
};

/// One frame's work for the solver: orders, a trial, strides, and then snapshots.
struct Job {
    std::vector<Order> orders; ///< The worker leaves a seek that is not over, and those after it.
    std::optional<Trial> trial;
    Stride stride = Stride::step;
    int strides = 0;
    double budget = 0; ///< Wall seconds. After the first stride, none is begun past this.
    Framing framing;

    // Filled in by the worker.
    Snapshots snapshots;
    int strides_done = 0;
    std::string fault; ///< Why an order was refused or the trial failed.
    /// After a fault, a failure, or going back or forth: those that really hold.
    std::vector<Scene> scenes;
    Trail::Ends trail;
    std::optional<Travel> travel; ///< The latest.
    std::optional<Failure> failure;
    std::optional<Finding> finding;
    std::vector<std::optional<Document>> documents; ///< For each `Fetch`, if there was room.
    bool jumped = false;                            ///< By a seek, or to a document.
    bool stuck = false;                             ///< At a recorded edit that is refused.
    bool interrupted = false; ///< In a stride. A trial that is interrupted is taken out instead.
};

/// Owns the sessions and runs jobs on them, one at a time, on a thread of its own.
class Worker {
public:
    /// How long a step may go on once something waits for it. Steps that are quicker than this all
    /// finish, however fast the edits come.
    static constexpr std::chrono::milliseconds patience{100};

    explicit Worker(Sides sides);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { interrupt(); }

    /// Only when no job is out.
    void start(Job job);
    /// The job that is out, if it is done within that many seconds.
    [[nodiscard]] std::optional<Job> collect(double seconds);
    /// After `patience`, the job that is out gives up its steps, its seek or its trial.
    void interrupt();

    /// Interrupts the job that is out, waits for it, and takes no more.
    [[nodiscard]] Sides& stop();

private:
    void serve(const std::stop_token& stop);
    void obey(Job& job);
    bool seek(Job& job, std::size_t index, Timeline::Deadline deadline);
    void fetch_during_seek(Job& job, std::size_t index);
    void make_trial(Trial trial, Job& job);
    void make_strides(Job& job);

    Sides sides_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Job> waiting_;
    std::optional<Job> done_;
    std::jthread thread_; ///< Last, so that it stops before the rest is destroyed.
};

} // namespace whorl::live
