#include "live/worker.h"

#include <algorithm>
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

bool is_checkpoint(const Order& order) {
    const auto* addressed = std::get_if<Addressed>(&order);
    return addressed && std::holds_alternative<Checkpoint>(addressed->command);
}

/// Whether what comes next makes it pointless to begin a seek.
bool overtakes(std::span<const Order> later) {
    const auto next = std::ranges::find_if_not(later, is_checkpoint);
    return next != later.end() && (std::holds_alternative<Seek>(*next) || abandons(*next));
}

void add_document(Job& job, FunctionRef<Document()> make) {
    std::optional<Document>& document = job.documents.emplace_back();
    try {
        document = make();
    } catch (const InputError& error) {
        job.fault = std::string("There is no room to copy the work: ") + error.what();
    }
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
        sides[i].earlier_steps = from.take_readings(static_cast<Side>(i));
    }
    if (!framing.difference || sides.size() == 1) return difference.reset();
    (difference ? *difference : difference.emplace()).subtract(sides.front(), sides.back());
}

Worker::Worker(Sides sides)
    : sides_(std::move(sides)), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Worker::start(Job job) {
    const std::scoped_lock lock(mutex_);
    sides_.interruption().clear();
    waiting_ = std::move(job);
    changed_.notify_all();
}

std::optional<Job> Worker::collect(double seconds) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, Seconds(seconds), [&] { return done_.has_value(); });
    return std::exchange(done_, std::nullopt);
}

void Worker::interrupt() {
    sides_.interruption().set(Interruption::Clock::now() + patience);
}

Sides& Worker::stop() {
    interrupt();
    thread_ = {};
    sides_.interruption().clear();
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
    std::size_t next = 0;
    for (; next < job.orders.size(); ++next) {
        const Order& order = job.orders[next];
        try {
            if (std::holds_alternative<Seek>(order)) {
                if (seek(job, next, deadline)) continue;
                break;
            }
            if (const auto* fetch = std::get_if<Fetch>(&order))
                add_document(job, [&] { return sides_.timeline(fetch->side).document(); });
            const std::optional<Travel> travel = travel_of(order, sides_.trail());
            sides_.apply(order);
            if (travel) job.travel = travel;
            job.jumped = job.jumped || std::holds_alternative<Resume>(order);
        } catch (const InputError& error) {
            job.fault = error.what();
        }
    }
    job.orders.erase(job.orders.begin(), job.orders.begin() + static_cast<std::ptrdiff_t>(next));
}

/// Works on the seek that is the job's order `index`. Returns whether the later ones may follow.
bool Worker::seek(Job& job, std::size_t index, Timeline::Deadline deadline) {
    const auto later = [&] { return std::span(job.orders).subspan(index + 1); };
    job.jumped = true;
    if (overtakes(later())) return true;
    bool is_there = false;
    try {
        is_there = sides_.seek(std::get<Seek>(job.orders[index]).time, deadline);
    } catch (const Interrupted&) {
        is_there = false;
    }
    if (is_there) return true;
    fetch_during_seek(job, index);
    return std::ranges::any_of(later(), is_awaited);
}

/// Answers the fetches behind a seek that is not over, and takes them out. The edits that wait for
/// the seek go into the documents' recordings.
void Worker::fetch_during_seek(Job& job, std::size_t index) {
    const double time = std::get<Seek>(job.orders[index]).time;
    std::array<std::vector<Command>, 2> waiting;
    auto next = job.orders.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    while (next != job.orders.end() && !abandons(*next)) {
        if (const auto* fetch = std::get_if<Fetch>(&*next)) {
            add_document(job, [&, side = fetch->side] {
                return sides_.timeline(side).document(time, waiting.at(index_of(side)));
            });
            next = job.orders.erase(next);
            continue;
        }
        const auto* addressed = std::get_if<Addressed>(&*next++);
        if (!addressed) return;
        for (const Side side : {Side::a, Side::b})
            if (addressed->side != other_than(side))
                waiting.at(index_of(side)).push_back(addressed->command);
    }
}

void Worker::make_trial(Trial trial, Job& job) {
    const Session& session = sides_.session(trial.side);
    Finding finding{trial.side, session.scene(), session.steps(), {}};
    try {
        if (trial.kind == Trial::Kind::race)
            finding.result = analysis::race(session);
        else
            finding.result = analysis::measure_viscosity(session);
        job.finding = std::move(finding);
    } catch (const Interrupted&) {
        job.trial.reset();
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
        } catch (const Interrupted&) {
            job.interrupted = true;
        }
        if (job.failure || job.stuck || job.interrupted) return;
        ++job.strides_done;
        if (std::chrono::steady_clock::now() >= deadline) return;
    }
}

} // namespace whorl::live
