#include "live/task_queue.h"

#include <utility>

namespace whorl::live {

TaskQueue::TaskQueue() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void TaskQueue::run(Job job, std::function<void(const std::string&)> on_error) {
    auto guarded = [job = std::move(job), on_error = std::move(on_error)]() -> Callback {
        try {
            return job();
        } catch (const std::exception& error) {
            const bool is_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
            const std::string message = is_memory ? "out of memory" : error.what();
            return on_error ? [on_error, message] { on_error(message); } : Callback();
        }
    };
    const std::scoped_lock lock(mutex_);
    waiting_.emplace_back(std::move(guarded));
    ++pending_;
    changed_.notify_all();
}

bool TaskQueue::collect() {
    std::unique_lock lock(mutex_);
    const std::deque<Callback> done = std::exchange(done_, {});
    lock.unlock();
    pending_ -= done.size();
    bool any = false;
    for (const Callback& then : done)
        if (then) then(), any = true;
    return any;
}

void TaskQueue::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Job job = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        Callback then = job();
        job = nullptr; // What it holds may be large.
        lock.lock();
        done_.push_back(std::move(then));
    }
}

} // namespace whorl::live
