#pragma once

#include "live/snapshot.h"
#include "whorl/session.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace whorl::live {

/// One frame's work for the solver: commands, then steps, then a snapshot.
struct Job {
    std::vector<Command> commands;
    int steps = 0;
    double budget = 0; ///< Wall seconds. After the first step, none is begun past this.
    glm::ivec2 finest{1, 1};

    // Filled in by the worker.
    Snapshot snapshot;
    int steps_done = 0;
    std::string fault;          ///< Why a command was refused or the steps stopped.
    bool blown_up = false;      ///< The fault came from a step.
    std::optional<Scene> scene; ///< After a refusal, the scene that really holds.
};

/// Owns a session and runs jobs on it, one at a time, on a thread of its own.
class Worker {
public:
    explicit Worker(Session session);

    /// Only when no job is out.
    void start(Job job);
    /// The job that is out, if it is done within `patience` seconds.
    [[nodiscard]] std::optional<Job> collect(double patience);

    /// Lets the job that is out finish, and takes no more.
    [[nodiscard]] Session& stop();

private:
    void serve(const std::stop_token& stop);
    void perform(Job& job);

    Session session_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Job> waiting_;
    std::optional<Job> done_;
    std::jthread thread_; ///< Last, so that it stops before the rest is destroyed.
};

} // namespace whorl::live
