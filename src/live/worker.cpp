#include "live/worker.h"

#include <chrono>
#include <span>
#include <utility>

namespace whorl::live {

using Seconds = std::chrono::duration<double>;

namespace {

std::optional<Travel> travel_of(const Order& order, const Trail& trail) {
    const auto* addressed = std::get_if<Addressed>(&order);
    if (!addressed || !travels(addressed->command)) return std::nullopt;
    const bool back = std::holds_alternative<Undo>(addressed->command);
    const std::optional<std::string> edit = back ? trail.ends().undo : trail.ends().redo;
    return edit ? std::optional(Travel{back, *edit}) : std::nullopt;
}

/// A seek that is done this soon shows none of the steps on its way.
constexpr std::chrono::milliseconds quiet_seek(250);

/// Whether what comes next makes it pointless to finish a seek.
bool overtakes(std::span<const Order> later) {
    for (const Order& order : later) {
        const auto* addressed = std::get_if<Addressed>(&order);
        if (!addressed) return std::holds_alternative<Seek>(order) || replaces(order);
        if (!std::holds_alternative<Checkpoint>(addressed->command))
            return std::holds_alternative<Reset>(addressed->command) || travels(addressed->command);
    }
    return false;
}

} // namespace

void Snapshots::capture(Sides& from, const Framing& framing) {
    view = framing.view;
    sides.resize(from.count());
    for (std::size_t i = 0; i < sides.size(); ++i) {
        sides[i].capture(from.session(static_cast<Side>(i)), framing);
        reels.at(i).capture(from.timeline(static_cast<Side>(i)));
        substeps_done.at(i) = from.substeps_done(static_cast<Side>(i));
        sides[i].last_step_ms = from.last_step_ms(static_cast<Side>(i));
    }
    if (!framing.difference || sides.size() == 1) return difference.reset();
    (difference ? *difference : difference.emplace()).subtract(sides.front(), sides.back());
}

Worker::Worker(Sides sides)
    : sides_(std::move(sides)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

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

Sides& Worker::stop() {
    thread_ = {};
    return sides_;
}

void Worker::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return waiting_.has_value(); })) {
        Job job = *std::exchange(waiting_, std::nullopt);
        lock.unlock();
        obey(job);
        const bool replays = sides_.is_behind();
        if (job.orders.empty()) {
            if (job.trial) make_trial(*job.trial, job);
            make_strides(job);
        }
        job.snapshots.capture(sides_, job.framing);
        job.trail = sides_.trail().ends();
        if (job.failure || job.travel || job.jumped || replays || !job.fault.empty())
            for (std::size_t i = 0; i < sides_.count(); ++i)
                job.scenes.push_back(sides_.session(static_cast<Side>(i)).scene());
        lock.lock();
        done_ = std::move(job);
        changed_.notify_all();
    }
}

void Worker::obey(Job& job) {
    const Timeline::Deadline deadline = std::chrono::steady_clock::now() + quiet_seek;
    auto next = job.orders.begin();
    for (; next != job.orders.end(); ++next) {
        const Order& order = *next;
        try {
            if (const auto* seek = std::get_if<Seek>(&order)) {
                job.jumped = true;
                if (overtakes({next + 1, job.orders.end()}) || sides_.seek(seek->time, deadline))
                    continue;
                break;
            }
            if (const auto* fetch = std::get_if<Fetch>(&order)) make_document(fetch->side, job);
            const std::optional<Travel> travel = travel_of(order, sides_.trail());
            sides_.apply(order);
            if (travel) job.travel = travel;
            job.jumped = job.jumped || std::holds_alternative<Resume>(order);
        } catch (const InputError& error) {
            job.fault = error.what();
        }
    }
    job.orders.erase(job.orders.begin(), next);
}

void Worker::make_document(Side side, Job& job) {
    std::optional<Document>& document = job.documents.emplace_back();
    try {
        document = sides_.timeline(side).document();
    } catch (const InputError& error) {
        job.fault = std::string("There is no room to copy the work: ") + error.what();
    }
}

void Worker::make_trial(Trial trial, Job& job) {
    const Session& session = sides_.session(trial.side);
    Finding finding{trial.side, session.scene(), session.steps(), {}};
    try {
        if (trial.kind == Trial::Kind::race)
            finding.result = lab::race(session);
        else
            finding.result = lab::measure_viscosity(session);
        job.finding = std::move(finding);
    } catch (const std::runtime_error& error) { // No room for a copy, or the copy blew up.
        job.fault = std::string("The trial failed: ") + error.what();
    }
}

void Worker::make_strides(Job& job) {
    const auto deadline = std::chrono::steady_clock::now() + Seconds(job.budget);
    while (job.strides_done < job.strides) {
        try {
            job.failure = sides_.go(job.stride);
        } catch (const InputError& error) {
            job.fault = std::string("The recording cannot go on: ") + error.what();
            job.stuck = true;
        }
        if (job.failure || job.stuck) return;
        ++job.strides_done;
        if (std::chrono::steady_clock::now() >= deadline) return;
    }
}

} // namespace whorl::live
