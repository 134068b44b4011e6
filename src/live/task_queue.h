#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace whorl::live {

/// Runs slow jobs in order on a thread of its own, and hands their results back to the owner's
/// thread. Its destructor waits for the running job, and drops the rest. In a build without
/// threads, `collect` runs them.
class TaskQueue {
public:
    /// What to do with a job's result, on the owner's thread. It may be empty.
    using Callback = std::function<void()>;
    using Job = std::function<Callback()>;

    TaskQueue();
    TaskQueue(const TaskQueue&) = delete;
    TaskQueue& operator=(const TaskQueue&) = delete;
    ~TaskQueue();

    /// Queues a job. If it throws, `on_error` gets the message, on the owner's thread.
    void run(Job job, std::function<void(const std::string&)> on_error = {});
    /// Calls the callbacks of the jobs that are done, and returns whether there were any.
    bool collect();
    /// Whether a job has yet to be collected.
    [[nodiscard]] bool busy() const { return pending_ > 0; }

private:
    void serve();
    void run_next(std::unique_lock<std::mutex>& lock);

    std::size_t pending_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> waiting_;
    std::deque<Callback> done_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace whorl::live
