#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace whorl::ui {

/// Slow work, done in order on a thread of its own. Destroying it waits for the job under way, and
/// drops the rest.
class Errands {
public:
    /// What to do with a job's result, on the owner's thread. It may be empty.
    using Then = std::function<void()>;
    /// It must not throw.
    using Job = std::function<Then()>;

    Errands();

    void run(Job job);
    /// Follows up the jobs that are done. Returns whether any had something to follow up.
    bool collect();
    /// Whether a job has yet to be collected.
    [[nodiscard]] bool busy() const { return out_ > 0; }

private:
    void serve(const std::stop_token& stop);

    std::size_t out_ = 0;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Job> waiting_;
    std::deque<Then> done_;
    std::jthread thread_; ///< Last, so that it stops before the rest is destroyed.
};

} // namespace whorl::ui
