#pragma once

#include "live/snapshot.h"
#include "live/stop_deadline.h"
#include "session/timeline.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace whorl::live {

/// There is always a side A. A comparison adds B.
enum class Side { a, b };

[[nodiscard]] constexpr std::size_t index_of(Side side) {
    return static_cast<std::size_t>(side);
}

[[nodiscard]] constexpr Side other_than(Side side) {
    return side == Side::a ? Side::b : Side::a;
}

/// A command for one side, or for all. One for a side that does not exist is dropped.
struct SideCommand {
    Command command;
    std::optional<Side> side;
};
/// Starts a new edit, for undo, on all sides. The label is a phrase such as "the stroke".
struct BeginEdit {
    std::string label;
};
/// Undoes or redoes one edit on all sides.
struct UndoOrRedo {
    Direction direction;
};
/// Loads a scene on all sides. `document_id` is the caller's number for it, which undo keeps track
/// of.
struct OpenScene {
    Scene scene;
    std::size_t document_id = 0;
};
/// Continues from a document, with side A alone.
struct OpenDocument {
    Document document;
    std::size_t document_id = 0;
};
/// Starts a comparison, by making B a copy of A.
struct Split {};
/// Ends a comparison. The side that is kept becomes A.
struct Join {
    Side kept = Side::a;
};
/// Goes to a time of the recording, on all sides.
struct Seek {
    double time = 0;
};
/// Asks for a side as a document, just as the operations before this one leave it.
struct FetchDocument {
    Side side = Side::a;
};
/// Makes the undo of the latest edit restore the flow, even if that edit only changed the scene.
struct WidenEdit {};
/// Anything that the window asks of its sessions, apart from stepping.
using Operation = std::variant<SideCommand, BeginEdit, UndoOrRedo, OpenScene, OpenDocument, Split,
                               Join, Seek, FetchDocument, WidenEdit>;

template <class... Kinds>
[[nodiscard]] bool is_any(const Operation& operation) {
    return (std::holds_alternative<Kinds>(operation) || ...);
}

/// Whether an operation may discard the present flow, which makes finishing a step pointless.
[[nodiscard]] bool discards_flow(const Operation& operation);

/// Whether the user is waiting for an operation, so that no long step or seek may hold it up.
[[nodiscard]] inline bool is_urgent(const Operation& operation) {
    return discards_flow(operation) || is_any<FetchDocument>(operation);
}

/// How far to advance: to the end of a step, to the end of a stage, or by one stage in which a
/// pressure solve makes only one iteration.
enum class StepUnit { step, stage, sweep };

/// A `BlowUp`, and the side on which it happened.
struct SideBlowUp {
    Side side = Side::a;
    std::string message;
    Set cure;
    bool in_formula = false; ///< A formula has left its range, and the flow itself is sound.
};

/// One session, or the two of a comparison, which are kept at the same simulated time and are
/// undone together.
class Sides {
public:
    /// A session, and what is known of its latest steps.
    struct Member {
        Timeline timeline;
        double last_step_ms = 0;
        double spent_ms = 0;            ///< The wall time of the step that is under way, so far.
        int substeps_done = 0;          ///< Counted while a step is made stage by stage.
        std::optional<double> sought{}; ///< Where it waits for the other side's seek to end.
        std::vector<StepReading> readings{}; ///< For the steps before the latest.
        bool is_unread = false;              ///< The latest step is in no reading or snapshot yet.

        void advance(StepUnit unit);
    };

    explicit Sides(Timeline timeline);
    explicit Sides(Session session) : Sides(Timeline(std::move(session))) {}

    /// Throws `InputError` if the operation is refused.
    void apply(const Operation& operation);
    /// Calls `Timeline::seek` on each side, and returns whether all have arrived.
    bool seek(double time, Timeline::Deadline deadline);
    /// Advances the sides that are due. One with a longer time step waits until the other has
    /// caught up, and inside a step each waits for the other to finish the same stage. Throws
    /// `InputError` if a recorded edit is refused. After `Interrupted`, neither side has stepped.
    [[nodiscard]] std::optional<SideBlowUp> advance(StepUnit unit);

    /// Interrupts the steps of all sides, and of their forks. Any thread may use it.
    [[nodiscard]] StopDeadline& stop_deadline() const { return *stop_deadline_; }
    [[nodiscard]] std::size_t count() const { return members_.size(); }
    [[nodiscard]] bool is_behind() const;
    /// Returns the label of the edit that would be undone or redone, if every side has one.
    [[nodiscard]] std::optional<std::string> next_edit(Direction direction) const;
    /// Each of these three gives side A's if there is no B.
    [[nodiscard]] Member& member(Side side) {
        return side == Side::a ? members_.front() : members_.back();
    }
    [[nodiscard]] Timeline& timeline(Side side) { return member(side).timeline; }
    [[nodiscard]] Session& session(Side side) { return timeline(side).session(); }

private:
    [[nodiscard]] std::vector<Side> due(StepUnit unit) const;
    void take_step_back(Timeline& timeline, double time, bool was_behind);
    void on_all(FunctionRef<void(Timeline&)> change);
    void perform(const SideCommand& command);
    void perform(const BeginEdit& edit);
    void perform(WidenEdit /*unused*/);
    void perform(UndoOrRedo undo);
    void perform(const OpenScene& open);
    void perform(const OpenDocument& open);
    void perform(Split /*unused*/);
    void perform(Join join);
    void perform(Seek target) { seek(target.time, Timeline::Deadline::max()); }
    void perform(FetchDocument /*unused*/) {}

    std::vector<Member> members_;
    std::shared_ptr<StopDeadline> stop_deadline_ = std::make_shared<StopDeadline>();
};

} // namespace whorl::live
