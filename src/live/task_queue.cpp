#include "live/task_queue.h"

#include "base/threads.h"

#include <utility>

namespace whorl::live {

TaskQueue::TaskQueue() {
    if (has_threads) thread_ = std::thread([this] { serve(); });
}

TaskQueue::~TaskQueue() {
    std::unique_lock lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
    lock.unlock();
    if (has_threads) thread_.join();
}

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
    while (!has_threads && !waiting_.empty()) run_next(lock);
    const std::deque<Callback> done = std::exchange(done_, {});
    lock.unlock();
    pending_ -= done.size();
    bool any = false;
    for (const Callback& then : done)
        if (then) then(), any = true;
    return any;
}

void TaskQueue::serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return stopping_ || !waiting_.empty(); });
        if (stopping_) return;
        run_next(lock);
    }
}

void TaskQueue::run_next(std::unique_lock<std::mutex>& lock) {
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    Callback then = job();
    job = nullptr; // What it holds may be large.
    lock.lock();
    done_.push_back(std::move(then));
}

} // namespace whorl::live
