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

/// A session, or two side by side, run against the wall clock. The solver has its own thread, so
/// however long a step takes, no call here waits for more than a part of a frame. A long step is
/// interrupted for a pause and for any order but a stroke or a drag, and is then made anew.
class LiveSession {
public:
    explicit LiveSession(Session session) : LiveSession(Timeline(std::move(session))) {}
    explicit LiveSession(Timeline timeline);

    /// Queues a command: a `Set` for the edited side, any other for both. `scene` shows its effect
    /// at once, or that of `Undo` and `Redo` when they are done. A refusal comes back as a fault.
    void submit(Command command);
    /// The same, for one side.
    void submit(Command command, Side side);
    /// Starts a scene on all sides. `trail` gives `place` back for as long as that scene runs.
    void open(Scene scene, std::size_t place);
    /// Ends a comparison and goes on from a document, paused. `place` is as for `open`. A refusal
    /// comes back as a fault, with all as it was.
    void resume(Document document, std::size_t place);
    /// Pauses, and goes to a time of the recording. Playing on repeats what was done from there;
    /// an edit branches. A seek may take many frames, and a new one replaces it.
    void seek(double time);
    /// Where a seek that is under way is going.
    [[nodiscard]] std::optional<double> seeking() const { return seek_; }
    /// The edited side's recording, as of the latest job.
    [[nodiscard]] const Reel& reel() const;
    /// Whether an `open` or a `resume` has been neither done nor refused.
    [[nodiscard]] bool opening() const { return opening_; }
    /// Asks for the edited side as a document, with what has been submitted so far and no more.
    void request_document() { enqueue(Fetch{edited()}); }
    /// The answers that have come, in order, once. One that there was no room for is empty.
    [[nodiscard]] std::vector<std::optional<Document>> take_documents() {
        return std::exchange(documents_, {});
    }
    /// Grows with each edit that is submitted, and each undo and redo.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// All the commands between two calls are one edit, which one `Undo` takes back.
    void end_edit() { editing_ = false; }
    /// As `submit`, but as a part of the latest edit even if that has ended.
    void extend_edit(Command command, Side side) {
        const bool was_editing = std::exchange(editing_, true);
        submit(std::move(command), side);
        editing_ = was_editing;
    }
    /// As of the latest job.
    [[nodiscard]] const Trail::Ends& trail() const { return trail_; }
    /// Whether an undo, a redo or a seek may be on its way.
    [[nodiscard]] bool travelling() const { return travelling_; }
    /// The latest undo or redo that was made, once.
    [[nodiscard]] std::optional<Travel> take_travel() { return std::exchange(travel_, {}); }

    /// Pauses, and asks for one step or a part of one.
    void single_step(Stride stride = Stride::step);

    /// Adds side B as a copy of the flow, and edits it.
    void split();
    /// Goes on with the edited side alone.
    void join();
    void edit(Side side);
    [[nodiscard]] bool comparing() const { return scenes_.size() > 1; }
    [[nodiscard]] Side edited() const { return comparing() ? edited_ : Side::a; }

    /// Queues a trial, unless the same one is waiting. The flow stands still while it is made.
    void request(Trial trial);
    [[nodiscard]] bool awaits(Trial::Kind kind) const;
    /// What the latest trial found, once.
    [[nodiscard]] std::optional<Finding> take_finding() { return std::exchange(finding_, {}); }

    /// The blow-up that stopped the flow, until its side is changed or reset.
    [[nodiscard]] const std::optional<Failure>& failure() const { return failure_; }
    /// Puts the setting at fault back, and runs on.
    void cure();

    /// Once a frame: lets `elapsed` wall seconds pass, starts the work that is due, and takes in
    /// what is done.
    void update(double elapsed, const Framing& framing);

    /// One for each side.
    [[nodiscard]] std::span<const Scene> scenes() const { return scenes_; }
    /// These follow the scenes by a job, in their number too.
    [[nodiscard]] const Snapshots& snapshots() const { return snapshots_; }
    /// A, or A and B.
    [[nodiscard]] std::span<const Side> sides() const;
    /// Of the edited side.
    [[nodiscard]] const Scene& scene() const { return scene(edited()); }
    [[nodiscard]] const Snapshot& snapshot() const { return snapshot(edited()); }
    /// Each gives A's if there is no B.
    [[nodiscard]] const Scene& scene(Side side) const {
        return side == Side::a ? scenes_.front() : scenes_.back();
    }
    [[nodiscard]] const Snapshot& snapshot(Side side) const {
        return side == Side::a ? snapshots_.sides.front() : snapshots_.sides.back();
    }
    /// Counts the snapshots.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// Simulated seconds by which the present is ahead of the snapshot, less than one step.
    [[nodiscard]] double lead() const { return lead_; }
    /// The share of the chosen speed that was reached in the last second.
    [[nodiscard]] double pace() const { return pace_; }
    /// Nothing will change until the next command.
    [[nodiscard]] bool at_rest() const;
    /// The latest fault, once; else empty.
    [[nodiscard]] std::string take_fault() { return std::exchange(fault_, {}); }

    /// Ends the run: interrupts the solver, and hands over the edited side's session.
    [[nodiscard]] Session& finish() { return finish_timeline().session(); }
    [[nodiscard]] Timeline& finish_timeline() { return worker_.stop().timeline(edited()); }

    bool paused = false;
    double speed = 1; ///< Simulated seconds for each wall second.

private:
    explicit LiveSession(Sides sides);

    void enqueue(Order order);
    [[nodiscard]] bool is_held_up() const;
    void start_job(double elapsed, const Framing& framing);
    void finish_job(Job job);
    void track_pace(double elapsed);
    /// Each returns whether there is an edit to it that the scene allows.
    bool show_effect(const Order& order);
    bool show_effect(const Command& command, std::optional<Side> side);
    bool show_effect_on(Side side, const Command& command);
    [[nodiscard]] double shortest_step() const;

    std::vector<Scene> scenes_;
    Side edited_ = Side::a;
    Snapshots snapshots_;
    Snapshots spare_; ///< Its memory serves the next job.
    std::uint64_t serial_ = 0;
    std::vector<Order> queue_;
    std::deque<Stride> strides_;
    std::deque<Trial> trials_; ///< The first stays here until it is done.
    Pacer pacer_;
    double lead_ = 0;
    bool redraws_ = false; ///< The job does more than fetch a document.
    Framing framing_;
    bool busy_ = false;
    bool playing_ = false; ///< Time has run since the job began, so it is no single step.
    bool editing_ = false; ///< The edit under way has its checkpoint.
    bool travelling_ = false;
    std::optional<double> seek_;
    bool opening_ = false;
    std::vector<std::optional<Document>> documents_;
    std::uint64_t revision_ = 0;
    std::uint64_t split_revision_ = 0;
    Trail::Ends trail_;
    std::optional<Travel> travel_;
    std::string fault_;
    std::optional<Failure> failure_;
    std::optional<Finding> finding_;
    struct Tally {
        double wall = 0;
        double wanted = 0;
        double done = 0;
    } tally_;
    double pace_ = 1;
    Worker worker_;
};

} // namespace whorl::live
