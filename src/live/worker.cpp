#include "live/worker.h"

#include <chrono>
#include <utility>

namespace whorl::live {

using Seconds = std::chrono::duration<double>;

Worker::Worker(Session session)
    : session_(std::move(session)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Worker::start(Job job) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(job);
    changed_.notify_all();
}

std::optional<Job> Worker::collect(double patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, Seconds(patience), [&] { return done_.has_value(); });
    return std::exchange(done_, std::nullopt);
}

Session& Worker::stop() {
    thread_ = {};
    return session_;
}

void Worker::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return waiting_.has_value(); })) {
        Job job = *std::exchange(waiting_, std::nullopt);
        lock.unlock();
        perform(job);
        lock.lock();
        done_ = std::move(job);
        changed_.notify_all();
    }
}

void Worker::perform(Job& job) {
    for (const Command& command : job.commands) {
        try {
            session_.apply(command);
        } catch (const InputError& error) {
            job.fault = error.what();
        }
    }
    if (!job.fault.empty()) job.scene = session_.scene();

    const auto started = std::chrono::steady_clock::now();
    const auto spent = [&] { return Seconds(std::chrono::steady_clock::now() - started).count(); };
    try {
        for (; job.steps_done < job.steps && (job.steps_done == 0 || spent() < job.budget);
             ++job.steps_done)
            session_.step();
    } catch (const RunError& error) {
        job.fault = error.what();
        job.blown_up = true;
    }
    if (job.steps_done > 0) job.snapshot.last_step_ms = 1000 * spent() / job.steps_done;
    job.snapshot.capture(session_, job.finest);
}

} // namespace whorl::live
