#pragma once

#include "live/pacer.h"
#include "live/worker.h"

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace whorl::live {

/// Runs a session, or two side by side, against the wall clock. This is the window's only way to
/// the solver, which has its own thread: calls here queue operations, and `update` brings back
/// snapshots, so nothing waits for more than part of a frame. A pause, or any operation but a
/// stroke or a body's drag, interrupts a long step, which is later begun again.
class LiveSession {
public:
    explicit LiveSession(Session session) : LiveSession(Timeline(std::move(session))) {}
    explicit LiveSession(Timeline timeline) : LiveSession(Sides(std::move(timeline))) {}

    /// Queues a command other than `Checkpoint`: a `Set` for the edited side, any other for both.
    /// `scene` shows its effect at once, or that of `Undo` and `Redo` when they are done. A refusal
    /// comes back through `take_error`.
    void submit(Command command);
    void submit(Command command, Side side) { enqueue(SideCommand{std::move(command), side}); }
    /// All the commands between two calls of this are one edit, which one `Undo` takes back.
    void end_edit() { editing_ = false; }
    /// Begins an edit with this label, unless one is under way. Otherwise its first command names
    /// it.
    void name_edit(std::string label);
    /// Submits a command as part of the latest edit, even if that has ended.
    void extend_edit(Command command, Side side);
    /// Makes the undo of the latest edit restore the flow and the clock, and so the places of the
    /// free bodies, which the scene alone does not hold.
    void widen_edit() { enqueue(WidenEdit{}); }
    /// Starts a scene on all sides. `document_id` returns that number for as long as this scene
    /// runs.
    void open(Scene scene, std::size_t document_id) {
        enqueue(OpenScene{std::move(scene), document_id});
    }
    /// Ends a comparison and continues from a document, paused. If it is refused, nothing changes.
    void resume(Document document, std::size_t document_id);
    /// Pauses, and goes to a time of the recording. Playing on repeats the edits from there, and a
    /// new edit drops them. A seek may take many frames, and a new one replaces it.
    void seek(double time);
    /// Pauses, and asks for one step or a part of one.
    void single_step(StepUnit unit = StepUnit::step);
    /// Asks for the edited side as a document, with what has been submitted so far and no more.
    void request_document() { enqueue(FetchDocument{edited()}); }
    /// Queues an experiment, unless the same one is waiting. The flow stands still while it runs.
    void request(Experiment experiment);
    /// Puts back the setting that made the flow blow up, and runs on.
    void cure();

    /// Adds side B as a copy of the flow, and makes it the edited side.
    void split();
    /// Goes on with the edited side alone.
    void join();
    void toggle_comparison() { comparing() ? join() : split(); }
    void edit(Side side) { edited_ = side; }
    [[nodiscard]] bool comparing() const { return scenes_.size() > 1; }
    [[nodiscard]] Side edited() const { return comparing() ? edited_ : Side::a; }
    /// Returns the side that the latest `join` kept.
    [[nodiscard]] Side kept() const { return kept_; }
    /// Returns A, or A and B.
    [[nodiscard]] std::span<const Side> sides() const;

    /// Call it once a frame. It lets `elapsed` wall seconds pass, collects the job that has
    /// finished, and starts the next.
    void update(double elapsed, const CaptureRequest& request);

    /// Each of these four hands over what has come back since it was last called. The documents are
    /// in the order of their requests, and one that there was no memory for is empty.
    [[nodiscard]] std::vector<std::optional<Document>> take_documents() {
        return std::exchange(documents_, {});
    }
    [[nodiscard]] std::optional<UndoResult> take_undone() { return std::exchange(undone_, {}); }
    [[nodiscard]] std::optional<ExperimentResult> take_result() {
        return std::exchange(result_, {});
    }
    [[nodiscard]] std::string take_error() { return std::exchange(error_, {}); }

    /// The scenes include the queued commands. The snapshots lag by a job, in their number too.
    [[nodiscard]] std::span<const Scene> scenes() const { return scenes_; }
    [[nodiscard]] const Snapshots& snapshots() const { return snapshots_; }
    /// With no argument these give the edited side's. With no side B they give A's.
    [[nodiscard]] const Scene& scene() const { return scene(edited()); }
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot(edited()); }
    [[nodiscard]] const Scene& scene(Side side) const {
        return side == Side::a ? scenes_.front() : scenes_.back();
    }
    [[nodiscard]] const Snapshot& snapshot(Side side) const {
        return side == Side::a ? snapshots_.sides.front() : snapshots_.sides.back();
    }
    [[nodiscard]] const RecordingSummary& recording() const;
    /// Returns the label of the edit that an undo or a redo would act on, if there is one.
    [[nodiscard]] const std::optional<std::string>& next_edit(Direction direction) const {
        return snapshots_.next_edits.at(static_cast<std::size_t>(direction));
    }
    /// Returns the number of the scene or document that the snapshots show. The first has 0.
    [[nodiscard]] std::size_t document_id() const { return snapshot().branch->document_id; }
    /// Returns the blow-up that has stopped the flow, until its side is changed or reset.
    [[nodiscard]] const std::optional<SideBlowUp>& blow_up() const { return blow_up_; }

    /// Grows with each new set of snapshots.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// Grows with each edit that is submitted, and with each undo and redo.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Returns the simulated seconds, less than a step, by which the present leads the snapshots.
    [[nodiscard]] double lead() const { return lead_; }
    /// Returns the fraction of the chosen speed that was reached in the last second.
    [[nodiscard]] double pace() const { return pace_; }
    /// Returns the target of a seek that is under way.
    [[nodiscard]] std::optional<double> seeking() const { return seek_; }
    /// Whether an `open` or a `resume` has been neither done nor refused.
    [[nodiscard]] bool opening() const { return opening_; }
    /// Whether an undo, a redo or a seek may be pending, whose effect `scene` cannot predict.
    [[nodiscard]] bool jump_pending() const { return jump_pending_; }
    [[nodiscard]] bool awaits(Experiment::Kind kind) const;
    /// Whether nothing will change until the next command.
    [[nodiscard]] bool at_rest() const;

    /// Ends the run: interrupts the solver, and hands over the edited side's session.
    [[nodiscard]] Session& finish() { return worker_.stop().session(edited()); }

    bool paused = false;
    double speed = 1; ///< Simulated seconds for each wall second.

private:
    explicit LiveSession(Sides sides);

    void enqueue(Operation operation);
    void start_job(double elapsed, const CaptureRequest& request);
    void finish_job(Job job);
    void track_pace(double elapsed);
    bool predict(const Operation& operation);
    bool predict(const Command& command, Side side);
    [[nodiscard]] double shortest_step() const;

    std::vector<Scene> scenes_;
    Side edited_ = Side::a;
    Side kept_ = Side::a;
    Snapshots snapshots_;
    Snapshots spare_; ///< Its memory serves the next job.
    std::uint64_t serial_ = 0;
    std::vector<Operation> queue_;
    std::deque<StepUnit> single_steps_;
    std::deque<Experiment> experiments_; ///< The first stays here until it is done.
    Pacer pacer_;
    double lead_ = 0;
    CaptureRequest request_; ///< What the latest job was asked to capture.
    bool busy_ = false;      ///< A job is running.
    bool redraws_ = false;   ///< That job does more than fetch a document.
    bool playing_ = false;   ///< Time has run since that job began, so it is no single step.
    bool editing_ = false;   ///< An edit has begun, and further commands belong to it.
    bool jump_pending_ = false;
    bool opening_ = false;
    std::optional<double> seek_;
    std::uint64_t revision_ = 0;
    std::uint64_t split_revision_ = 0;
    std::vector<std::optional<Document>> documents_;
    std::optional<UndoResult> undone_;
    std::optional<ExperimentResult> result_;
    std::string error_;
    std::optional<SideBlowUp> blow_up_;
    /// The wall seconds, and the simulated seconds wanted and done, since `pace_` was measured.
    struct Tally {
        double wall = 0;
        double wanted = 0;
        double done = 0;
    } tally_;
    double pace_ = 1;
    Worker worker_;
};

} // namespace whorl::live
