#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace whorl::live {

/// Runs slow jobs in order on a thread of its own, and hands their results back to the owner's
/// thread. Its destructor waits for the running job, and drops the rest.
class TaskQueue {
public:
    /// What to do with a job's result, on the owner's thread. It may be empty.
    using Callback = std::function<void()>;
    using Job = std::function<Callback()>;

    TaskQueue();

    /// Queues a job. If it throws, `on_error` gets the message, on the owner's thread.
    void run(Job job, std::function<void(const std::string&)> on_error = {});
    /// Calls the callbacks of the jobs that are done, and returns whether there were any.
    bool collect();
    /// Whether a job has yet to be collected.
    [[nodiscard]] bool busy() const { return pending_ > 0; }

private:
    void serve(const std::stop_token& stop);

    std::size_t pending_ = 0;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Job> waiting_;
    std::deque<Callback> done_;
    std::jthread thread_; ///< It comes last, so that it stops before the rest is destroyed.
};

} // namespace whorl::live
