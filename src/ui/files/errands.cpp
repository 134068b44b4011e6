#include "ui/files/errands.h"

#include <utility>

namespace whorl::ui {

Errands::Errands() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Errands::run(Job job) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(job));
    ++out_;
    changed_.notify_all();
}

bool Errands::collect() {
    std::unique_lock lock(mutex_);
    const std::deque<Then> done = std::exchange(done_, {});
    lock.unlock();
    out_ -= done.size();
    bool any = false;
    for (const Then& then : done)
        if (then) then(), any = true;
    return any;
}

void Errands::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Job job = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        Then then = job();
        job = nullptr; // What it holds may be large.
        lock.lock();
        done_.push_back(std::move(then));
    }
}

} // namespace whorl::ui
