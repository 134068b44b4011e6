#include "live/sides.h"

#include "base/stopwatch.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace whorl::live {
namespace {

/// Whether a scene has a body or a point probe, which are charted against time.
bool has_charts(const Scene& scene) {
    return !scene.obstacles.empty() ||
           std::ranges::any_of(scene.probes, [](const Probe& probe) { return !probe.to; });
}

void set_document_id(Timeline& timeline, std::size_t document_id) {
    timeline.history().branch = std::make_shared<const Branch>(Branch{nullptr, 0, document_id});
}

/// Lets go of a body that an earlier edit still holds. A rewind, a redo or an opened document can
/// land in the middle of a grab, whose release a new edit discards.
void release_grip(Timeline& timeline) {
    const History& history = timeline.history();
    for (std::size_t i = history.cursor.played; i-- > 0;) {
        const Edit& edit = history.entry(i).edit;
        if (std::holds_alternative<Remove>(edit)) return; // The indices have changed since.
        const auto* const grab = std::get_if<Grab>(&edit);
        if (!grab) continue;
        if (grab->to) timeline.apply(Grab{grab->index});
        return;
    }
}

} // namespace

bool discards_flow(const Operation& operation) {
    const auto* const sent = std::get_if<SideCommand>(&operation);
    return sent ? std::holds_alternative<Reset>(sent->command)
                : is_any<UndoOrRedo, OpenScene, OpenDocument>(operation);
}

Sides::Sides(Timeline timeline) {
    timeline.session().interrupt_when([shared = stop_deadline_] { return shared->has_passed(); });
    members_.push_back({std::move(timeline)});
}

void Sides::apply(const Operation& operation) {
    for (Member& one : members_) one.sought.reset();
    std::visit([this](const auto& alternative) { perform(alternative); }, operation);
}

bool Sides::seek(double time, Timeline::Deadline deadline) {
    for (Member& one : members_) {
        if (one.sought == time) continue;
        one.sought.reset();
        if (one.timeline.seek(time, deadline)) one.sought = time;
    }
    return std::ranges::all_of(members_, [](const Member& one) { return one.sought.has_value(); });
}

bool Sides::is_behind() const {
    return std::ranges::any_of(members_,
                               [](const Member& one) { return one.timeline.is_behind(); });
}

std::optional<SideBlowUp> Sides::advance(StepUnit unit) {
    Timeline& first = members_.front().timeline;
    const double time = first.session().time();
    const bool was_behind = first.is_behind();
    const bool was_between_steps = first.session().next_stage() == Stage::forces;
    for (const Side side : due(unit)) {
        try {
            member(side).advance(unit);
        } catch (const BlowUp& error) {
            return SideBlowUp{side, error.what(), error.cure(),
                              !member(side).timeline.session().blown_up()};
        } catch (const Interrupted&) {
            // A's step is taken back, or the next stroke would meet the sides at different times.
            if (was_between_steps && first.session().time() > time)
                take_step_back(first, time, was_behind);
            throw;
        }
    }
    return std::nullopt;
}

void Sides::take_step_back(Timeline& timeline, double time, bool was_behind) {
    stop_deadline_->suspend(true);
    try {
        timeline.seek(time);
    } catch (const InputError&) {
        was_behind = true; // The seek has stopped short, so the recording ahead is still needed.
    }
    stop_deadline_->suspend(false);
    if (!was_behind) timeline.truncate();
}

std::optional<std::string> Sides::next_edit(Direction direction) const {
    const UndoPoint* const point = members_.front().timeline.history().next(direction);
    const bool both_have_one = point && members_.back().timeline.history().next(direction);
    return both_have_one ? std::optional(point->label) : std::nullopt;
}

void Sides::Member::advance(StepUnit unit) {
    sought.reset();
    Session& session = timeline.session();
    // A frame's last step is in its snapshot, so with one step a frame no reading is made here.
    if (std::exchange(is_unread, false) && has_charts(session.scene()))
        readings.push_back({session.object_readouts(), timeline.history().branch});
    if (session.next_stage() == Stage::forces) spent_ms = 0, substeps_done = 0;
    const bool ends_substep = session.next_stage() == Stage::correct;
    const Stopwatch watch;
    if (unit == StepUnit::step)
        timeline.step();
    else
        timeline.advance(unit == StepUnit::sweep ? 1 : std::numeric_limits<int>::max());
    spent_ms += 1000 * watch.seconds();
    if (ends_substep) ++substeps_done;
    if (session.next_stage() == Stage::forces) last_step_ms = spent_ms, is_unread = true;
}

std::vector<Side> Sides::due(StepUnit unit) const {
    if (count() == 1) return {Side::a};
    const Session& a = members_.front().timeline.session();
    const Session& b = members_.back().timeline.session();
    const auto is_due = [&](const Session& one, const Session& other) {
        const bool inside = one.next_stage() != Stage::forces;
        if (other.next_stage() != Stage::forces)
            return inside && (unit == StepUnit::step || one.next_stage() <= other.next_stage());
        // A side is due if a step brings it nearer to the end of the other's step. The margin keeps
        // rounding from deciding a tie.
        return inside ||
               one.time() + 0.501 * one.scene().time.step < other.time() + other.scene().time.step;
    };
    std::vector<Side> sides;
    if (is_due(a, b)) sides.push_back(Side::a);
    if (is_due(b, a)) sides.push_back(Side::b);
    return sides;
}

/// Makes a change on each side. If only B refuses it, there is nothing left to compare.
void Sides::on_all(FunctionRef<void(Timeline&)> change) {
    change(members_.front().timeline);
    try {
        if (count() > 1) change(members_.back().timeline);
    } catch (const InputError&) {
        members_.pop_back();
        throw;
    }
}

void Sides::perform(const SideCommand& command) {
    if (!command.side) return on_all([&](Timeline& one) { one.apply(command.command); });
    if (index_of(*command.side) >= count()) return;
    timeline(*command.side).apply(command.command);
    // Otherwise the other side would go on to replay strokes that this one has dropped.
    for (Member& one : members_) one.timeline.truncate();
}

void Sides::perform(WidenEdit /*unused*/) {
    for (Member& one : members_) one.timeline.history().widen(EditScope::flow);
}

void Sides::perform(const BeginEdit& edit) {
    members_.front().timeline.begin_edit(edit.label);
    try {
        if (count() > 1) members_.back().timeline.begin_edit(edit.label);
    } catch (const InputError&) {
        // With an undo point that only A has, undo would take the sides to different times.
        for (Member& one : members_) one.timeline.history().discard(EditScope::flow);
        throw;
    }
    for (Member& one : members_) release_grip(one.timeline);
}

// If one side must go back in time, so must the other.
void Sides::perform(UndoOrRedo undo) {
    if (!next_edit(undo.direction)) return;
    EditScope scope = EditScope::nothing;
    for (const Member& one : members_)
        scope = std::max(scope, one.timeline.scope_to_restore(undo.direction));
    on_all([&](Timeline& one) { one.undo(undo.direction, scope); });
}

void Sides::perform(const OpenScene& open) {
    on_all([&](Timeline& one) {
        one.apply(LoadScene{open.scene}), set_document_id(one, open.document_id);
    });
}

void Sides::perform(const OpenDocument& open) {
    members_.front().timeline.resume(open.document);
    set_document_id(members_.front().timeline, open.document_id);
    perform(Join{Side::a});
}

void Sides::perform(Split /*unused*/) {
    const Member& first = members_.front();
    if (count() == 1)
        members_.push_back(
            {first.timeline.fork(), first.last_step_ms, first.spent_ms, first.substeps_done});
}

// The edits that were made only on the other side leave nothing to undo.
void Sides::perform(Join join) {
    if (count() == 1) return;
    members_.erase(members_.begin() + (join.kept == Side::a ? 1 : 0));
    members_.front().timeline.history().discard(EditScope::nothing);
}

} // namespace whorl::live
