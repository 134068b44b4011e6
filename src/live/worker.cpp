#include "live/worker.h"

#include "base/threads.h"

#include <algorithm>
#include <chrono>
#include <span>
#include <utility>

namespace whorl::live {

using Seconds = std::chrono::duration<double>;

namespace {

/// Without threads, the page cannot respond while a job runs. A step or an experiment that takes
/// longer than this is given up, and the user is told.
constexpr std::chrono::seconds max_blocking_time(5);

std::string too_slow(const char* what) {
    return what + (" takes more than " + std::to_string(max_blocking_time.count())) +
           " s in this browser. Lower the resolution, or use the desktop program.";
}

RecordingSummary summary_of(const Timeline& timeline) {
    constexpr std::size_t bins = RecordingSummary::bins;
    RecordingSummary summary{timeline.end().time, timeline.is_behind(), timeline.keyframe_bytes()};
    const History& history = timeline.history();
    const auto bin_of = [&](std::size_t entry) {
        const double fraction =
            summary.end > 0 ? std::min(history.entry(entry).at.time / summary.end, 1.0) : 0;
        return std::min(static_cast<std::size_t>(fraction * bins), bins - 1);
    };
    // Bisection finds the end of each bin, so that a long log is not read through in each frame.
    for (std::size_t first = 0; first < history.size();) {
        const std::size_t bin = bin_of(first);
        summary.edits.set(bin);
        for (std::size_t past = history.size(); first < past;) {
            const std::size_t middle = (first + past) / 2;
            bin_of(middle) <= bin ? first = middle + 1 : past = middle;
        }
    }
    return summary;
}

/// Whether the operations that follow a seek make it pointless to begin that seek.
bool supersede_seek(std::span<const Operation> later) {
    const auto next = std::ranges::find_if_not(later, is_any<BeginEdit>);
    return next != later.end() && !is_any<UndoOrRedo>(*next) &&
           (is_any<Seek>(*next) || discards_flow(*next));
}

void add_document(Job& job, FunctionRef<Document()> make) {
    std::optional<Document>& document = job.documents.emplace_back();
    try {
        document = make();
    } catch (const InputError& error) {
        job.error = std::string("There is not enough memory to copy the work: ") + error.what();
    }
}

} // namespace

void Snapshots::capture(Sides& from, const CaptureRequest& request) {
    view = request.view;
    sides.resize(from.count());
    for (std::size_t i = 0; i < sides.size(); ++i) {
        Sides::Member& member = from.member(static_cast<Side>(i));
        sides[i].capture(member.timeline.session(), request);
        sides[i].branch = member.timeline.history().branch;
        sides[i].earlier_steps = std::exchange(member.readings, {});
        sides[i].last_step_ms = member.last_step_ms;
        member.is_unread = false;
        recordings.at(i) = summary_of(member.timeline);
        substeps_done.at(i) = member.substeps_done;
    }
    next_edits = {from.next_edit(Direction::undo), from.next_edit(Direction::redo)};
    undo_depth = from.session(Side::a).undo_depth();
    if (!request.difference || sides.size() == 1) return difference.reset();
    (difference ? *difference : difference.emplace()).subtract(sides.front(), sides.back());
}

void Worker::start(Job job) {
    sides_.stop_deadline().clear();
    if (!has_threads) sides_.stop_deadline().set(StopDeadline::Clock::now() + max_blocking_time);
    const auto task = std::make_shared<std::packaged_task<Job()>>(
        [this, job = std::move(job)]() mutable { return run(std::move(job)); });
    running_ = task->get_future();
    thread_.run([task] { return (*task)(), nullptr; });
} // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it does not see that `std::function` frees it.

std::optional<Job> Worker::collect(double seconds) {
    thread_.collect();
    if (running_.wait_for(Seconds(seconds)) != std::future_status::ready) return std::nullopt;
    return running_.get();
}

void Worker::interrupt() {
    if (!has_threads) return; // Each job then ends within the frame that starts it.
    sides_.stop_deadline().set(StopDeadline::Clock::now() + std::chrono::milliseconds(100));
}

Sides& Worker::stop() {
    interrupt();
    thread_.collect();
    if (running_.valid()) running_.wait();
    sides_.stop_deadline().clear();
    return sides_;
}

Job Worker::run(Job job) {
    apply_operations(job);
    const bool replays = sides_.is_behind();
    if (job.operations.empty()) {
        if (job.experiment) run_experiment(*job.experiment, job);
        advance(job);
    }
    job.snapshots.capture(sides_, job.request);
    if (job.blow_up || job.undone || job.jumped || replays || !job.error.empty())
        for (std::size_t i = 0; i < sides_.count(); ++i)
            job.scenes.push_back(sides_.session(static_cast<Side>(i)).scene());
    return job;
}

void Worker::apply_operations(Job& job) {
    // A seek that finishes by then shows none of the steps on its way.
    const auto deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(has_threads ? 250 : 60);
    std::size_t next = 0;
    for (; next < job.operations.size(); ++next) {
        const Operation& operation = job.operations[next];
        try {
            if (is_any<Seek>(operation)) {
                if (seek(job, next, deadline)) continue;
                break;
            }
            if (const auto* fetch = std::get_if<FetchDocument>(&operation))
                add_document(job, [&] { return sides_.timeline(fetch->side).document(); });
            const auto* const undo = std::get_if<UndoOrRedo>(&operation);
            const auto label = undo ? sides_.next_edit(undo->direction) : std::nullopt;
            sides_.apply(operation);
            if (label) job.undone = {undo->direction, *label};
            job.jumped = job.jumped || is_any<OpenDocument>(operation);
        } catch (const InputError& error) {
            job.error = error.what();
        }
    }
    job.operations.erase(job.operations.begin(),
                         job.operations.begin() + static_cast<std::ptrdiff_t>(next));
}

/// Works on the seek that is the job's operation `index`. Returns whether the later ones may
/// follow.
bool Worker::seek(Job& job, std::size_t index, Timeline::Deadline deadline) {
    const auto later = [&] { return std::span(job.operations).subspan(index + 1); };
    job.jumped = true;
    if (supersede_seek(later())) return true;
    try {
        if (sides_.seek(std::get<Seek>(job.operations[index]).time, deadline)) return true;
    } catch (const Interrupted&) { // With threads, the next job continues it.
        if (!has_threads) return job.error = too_slow("A step"), true;
    }
    fetch_during_seek(job, index);
    return std::ranges::any_of(later(), is_urgent);
}

/// Answers and removes the fetches that wait behind an unfinished seek. The edits that wait there
/// too go into the documents' recordings.
void Worker::fetch_during_seek(Job& job, std::size_t index) {
    const double time = std::get<Seek>(job.operations[index]).time;
    std::array<std::vector<Command>, 2> waiting;
    auto next = job.operations.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    while (next != job.operations.end() && !discards_flow(*next)) {
        if (const auto* fetch = std::get_if<FetchDocument>(&*next)) {
            add_document(job, [&, side = fetch->side] {
                return sides_.timeline(side).document(time, waiting.at(index_of(side)));
            });
            next = job.operations.erase(next);
            continue;
        }
        const Operation& operation = *next++;
        const auto* sent = std::get_if<SideCommand>(&operation);
        if (!sent && !is_any<BeginEdit, WidenEdit>(operation)) return;
        for (const Side side : {Side::a, Side::b})
            if (sent && sent->side != other_than(side))
                waiting.at(index_of(side)).push_back(sent->command);
    }
}

void Worker::run_experiment(Experiment experiment, Job& job) {
    const Session& session = sides_.session(experiment.side);
    ExperimentResult outcome{experiment.side, session.scene(), session.steps(), {}};
    try {
        if (experiment.kind == Experiment::Kind::race)
            outcome.result = analysis::race(session);
        else
            outcome.result = analysis::measure_viscosity(session);
        job.result = std::move(outcome);
    } catch (const Interrupted&) {
        if (has_threads) return job.experiment.reset();
        job.error = too_slow("The measurement");
    } catch (const std::runtime_error& error) { // The copy blew up, or there was no memory for it.
        job.error = std::string("The measurement failed: ") + error.what();
    }
}

void Worker::advance(Job& job) {
    const auto deadline = std::chrono::steady_clock::now() + Seconds(job.budget);
    while (job.units_done < job.units) {
        try {
            job.blow_up = sides_.advance(job.unit);
        } catch (const InputError& error) {
            job.error = std::string("The replay cannot continue: ") + error.what();
            job.stuck = true;
        } catch (const Interrupted&) {
            (has_threads ? job.interrupted : job.stuck) = true;
            if (job.stuck) job.error = too_slow("A step");
        }
        if (job.blow_up || job.stuck || job.interrupted) return;
        ++job.units_done;
        if (std::chrono::steady_clock::now() >= deadline) return;
    }
}

} // namespace whorl::live
