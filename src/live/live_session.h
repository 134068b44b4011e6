#pragma once

#include "live/pacer.h"
#include "live/snapshot.h"
#include "live/worker.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace whorl::live {

/// A session that runs against the wall clock. The solver has its own thread, so however long a
/// step takes, no call here waits for more than a part of a frame.
class LiveSession {
public:
    explicit LiveSession(Session session);

    /// Queues a command. `scene` shows its effect at once. A refusal comes back as a fault.
    void submit(Command command);
    /// Pauses, and asks for one step.
    void single_step();

    /// Once a frame: lets `elapsed` wall seconds pass, starts the work that is due, and takes in
    /// what is done. `finest` is as for `Snapshot::capture`.
    void update(double elapsed, glm::ivec2 finest);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }
    /// Counts the snapshots.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// Simulated seconds by which the present is ahead of the snapshot, less than one step.
    [[nodiscard]] double lead() const { return lead_; }
    /// The share of the chosen speed that was reached in the last second.
    [[nodiscard]] double pace() const { return pace_; }
    /// Nothing will change until the next command.
    [[nodiscard]] bool at_rest() const;
    /// The latest fault, once; else empty.
    [[nodiscard]] std::string take_fault() { return std::exchange(fault_, {}); }

    /// Ends the run: waits for the solver, and hands over its session.
    [[nodiscard]] Session& finish() { return worker_.stop(); }

    bool paused = false;
    double speed = 1; ///< Simulated seconds for each wall second.

private:
    void start_job(double elapsed, glm::ivec2 finest);
    void finish_job(Job job);
    void track_pace(double elapsed);
    void show_effect(const Command& command);

    Scene scene_;
    Snapshot snapshot_;
    Snapshot spare_; ///< Its memory serves the next job.
    std::uint64_t serial_ = 0;
    std::vector<Command> queue_;
    int single_steps_ = 0;
    Pacer pacer_;
    double lead_ = 0;
    glm::ivec2 finest_{64, 64};
    bool busy_ = false;
    std::string fault_;
    struct Tally {
        double wall = 0;
        double wanted = 0;
        double done = 0;
    } tally_;
    double pace_ = 1;
    Worker worker_;
};

} // namespace whorl::live
