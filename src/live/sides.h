#pragma once

#include "live/interruption.h"
#include "live/snapshot.h"
#include "live/trail.h"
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

/// A command for one side, or for all. One for a side that is not there is dropped.
struct Addressed {
    Command command;
    std::optional<Side> side;
};
/// Loads a scene on all sides. `place` is the caller's name for it, which undo keeps track of.
struct Open {
    Scene scene;
    std::size_t place = 0;
};
/// Makes B a copy of A.
struct Split {};
/// Ends a comparison. The side that is kept becomes A.
struct Join {
    Side kept = Side::a;
};
/// Goes on from a document, with side A alone. `place` is as for `Open`.
struct Resume {
    Document document;
    std::size_t place = 0;
};
/// Goes to a time of the recording, on all sides.
struct Seek {
    double time = 0;
};
/// Asks for a side as a document, just as the orders before it leave it.
struct Fetch {
    Side side = Side::a;
};
using Order = std::variant<Addressed, Open, Split, Join, Resume, Seek, Fetch>;

/// Whether it puts other work in the place of the present one.
[[nodiscard]] inline bool replaces(const Order& order) {
    return std::holds_alternative<Open>(order) || std::holds_alternative<Resume>(order);
}

/// Whether it leaves the present flow behind: by other work, a reset, an undo or a redo.
[[nodiscard]] bool abandons(const Order& order);

/// Whether somebody waits for what comes of it, so that no long step or seek may hold that up.
[[nodiscard]] inline bool is_awaited(const Order& order) {
    return abandons(order) || std::holds_alternative<Fetch>(order);
}

/// How far to go: to the end of a step, to the end of a stage, or as for a stage but through only
/// one iteration of the pressure solve.
enum class Stride { step, stage, sweep };

/// A `BlowUp`, and where it happened.
struct Failure {
    Side side = Side::a;
    std::string message;
    Set cure;
};

/// One session, or two that are kept at the same simulated time.
class Sides {
public:
    explicit Sides(Timeline timeline);
    explicit Sides(Session session) : Sides(Timeline(std::move(session))) {}

    /// Throws `InputError` if it is refused.
    void apply(const Order& order);
    /// As a timeline's.
    bool seek(double time, Timeline::Deadline deadline);
    [[nodiscard]] bool is_behind() const;

    /// A side with a longer time step sits out until the other has caught up. Inside a step, a side
    /// waits for the other to finish the same stage. Throws `InputError` for a recorded edit that
    /// is refused. If it throws `Interrupted`, neither side has made a step.
    [[nodiscard]] std::optional<Failure> go(Stride stride);
    /// Of the steps since the last call, but for the latest.
    [[nodiscard]] std::vector<StepReading> take_readings(Side side);
    /// For all sides, and for their forks. Any thread may use it.
    [[nodiscard]] Interruption& interruption() const { return *interruption_; }

    [[nodiscard]] std::size_t count() const { return members_.size(); }
    [[nodiscard]] const Trail& trail() const { return trail_; }
    /// Each gives A's if there is no B.
    [[nodiscard]] Timeline& timeline(Side side) { return member(side).timeline; }
    [[nodiscard]] Session& session(Side side) { return timeline(side).session(); }
    [[nodiscard]] double last_step_ms(Side side) { return member(side).last_step_ms; }
    /// Of a step that is being made stage by stage.
    [[nodiscard]] int substeps_done(Side side) { return member(side).substeps_done; }

private:
    struct Member {
        Timeline timeline;
        double last_step_ms = 0;
        double spent_ms = 0; ///< On the step that is under way.
        int substeps_done = 0;
        std::optional<double> sought{}; ///< Where it waits for the other side's seek to end.
        std::vector<StepReading> readings{};
        bool unread = false; ///< A step has ended, and has no reading yet.

        void go(Stride stride);
    };

    [[nodiscard]] Member& member(Side side);
    [[nodiscard]] std::vector<Side> due(Stride stride) const;
    void go_back(Timeline& timeline, double time, bool was_behind);
    void perform(const Addressed& addressed);
    void perform(const Open& open);
    void perform(Split /*unused*/);
    void perform(Join join);
    void perform(const Resume& resume);
    void perform(Seek target) { seek(target.time, Timeline::Deadline::max()); }
    void perform(Fetch /*unused*/) {}
    void trim_trail();

    std::vector<Member> members_;
    Trail trail_;
    std::shared_ptr<Interruption> interruption_ = std::make_shared<Interruption>();
};

} // namespace whorl::live
