#include "live/sides.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

namespace whorl::live {
namespace {

/// Whether it has anything that is charted against time.
bool has_charts(const Scene& scene) {
    return !scene.obstacles.empty() ||
           std::ranges::any_of(scene.probes, [](const Probe& probe) { return !probe.to; });
}

} // namespace

bool abandons(const Order& order) {
    const auto* addressed = std::get_if<Addressed>(&order);
    if (!addressed) return replaces(order);
    return travels(addressed->command) || std::holds_alternative<Reset>(addressed->command);
}

Sides::Sides(Timeline timeline) {
    timeline.session().interrupt_when([shared = interruption_] { return shared->is_due(); });
    members_.push_back({std::move(timeline)});
}

void Sides::apply(const Order& order) {
    for (Member& one : members_) one.sought.reset();
    std::visit([this](const auto& alternative) { perform(alternative); }, order);
    trim_trail();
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

std::optional<Failure> Sides::go(Stride stride) {
    Timeline& first = members_.front().timeline;
    const double time = first.session().time();
    const bool was_behind = first.is_behind();
    const bool was_between_steps = first.session().next_stage() == Stage::forces;
    for (const Side side : due(stride)) {
        try {
            member(side).go(stride);
        } catch (const BlowUp& error) {
            return Failure{side, error.what(), error.cure()};
        } catch (const Interrupted&) {
            // Otherwise the next stroke would meet the two sides at different times.
            if (was_between_steps && first.session().time() > time)
                go_back(first, time, was_behind);
            throw;
        }
    }
    return std::nullopt;
}

void Sides::go_back(Timeline& timeline, double time, bool was_behind) {
    interruption_->hold_off(true);
    try {
        timeline.seek(time);
    } catch (const InputError&) {
        was_behind = true; // It has stopped short, so it needs what is ahead.
    }
    interruption_->hold_off(false);
    if (!was_behind) timeline.branch();
}

std::vector<StepReading> Sides::take_readings(Side side) {
    member(side).unread = false;
    return std::exchange(member(side).readings, {});
}

void Sides::Member::go(Stride stride) {
    using Clock = std::chrono::steady_clock;
    sought.reset();
    Session& session = timeline.session();
    // The last step of a frame is in its snapshot, so with one step a frame this costs nothing.
    if (std::exchange(unread, false) && has_charts(session.scene()))
        readings.push_back({session.object_readouts(), session.undo_depth(), session.redo_depth()});
    if (session.next_stage() == Stage::forces) spent_ms = 0, substeps_done = 0;
    const bool ends_substep = session.next_stage() == Stage::correct;
    const Clock::time_point started = Clock::now();
    if (stride == Stride::step)
        timeline.step();
    else
        timeline.advance(stride == Stride::sweep ? 1 : std::numeric_limits<int>::max());
    spent_ms += std::chrono::duration<double, std::milli>(Clock::now() - started).count();
    if (ends_substep) ++substeps_done;
    if (session.next_stage() == Stage::forces) last_step_ms = spent_ms, unread = true;
}

Sides::Member& Sides::member(Side side) {
    return members_[std::min(index_of(side), count() - 1)];
}

std::vector<Side> Sides::due(Stride stride) const {
    if (count() == 1) return {Side::a};
    const Session& a = members_.front().timeline.session();
    const Session& b = members_.back().timeline.session();
    const auto goes = [&](const Session& one, const Session& other) {
        const bool inside = one.next_stage() != Stage::forces;
        if (other.next_stage() != Stage::forces)
            return inside && (stride == Stride::step || one.next_stage() <= other.next_stage());
        // It goes if that brings it nearer to the end of the other's step. The margin keeps
        // rounding from deciding a tie.
        return inside ||
               one.time() + 0.501 * one.scene().time.step < other.time() + other.scene().time.step;
    };
    std::vector<Side> sides;
    if (goes(a, b)) sides.push_back(Side::a);
    if (goes(b, a)) sides.push_back(Side::b);
    return sides;
}

void Sides::perform(const Addressed& addressed) {
    const auto& [command, side] = addressed;
    if (!trail_.allows(command)) return;
    if (side != Side::b) members_.front().timeline.apply(command);
    trail_.follow(command);
    if (count() == 1) return;
    try {
        if (side != Side::a) members_.back().timeline.apply(command);
        // Else one side would go on to repeat strokes that the other has dropped.
        for (Member& one : members_)
            if (side) one.timeline.branch();
    } catch (const InputError&) {
        // With a checkpoint that only A has, undo would take the sides to different times.
        // After anything else that was meant for both, there is nothing left to compare.
        if (std::holds_alternative<Checkpoint>(command))
            trail_.trim(0, 0);
        else if (!side)
            members_.pop_back();
        throw;
    }
}

void Sides::perform(const Open& open) {
    perform(Addressed{LoadScene{open.scene}, std::nullopt});
    trail_.open(open.place);
}

void Sides::perform(Split /*unused*/) {
    const Member& first = members_.front();
    if (count() == 1)
        members_.push_back(
            {first.timeline.fork(), first.last_step_ms, first.spent_ms, first.substeps_done});
}

void Sides::perform(Join join) {
    if (count() > 1) members_.erase(members_.begin() + (join.kept == Side::a ? 1 : 0));
}

void Sides::perform(const Resume& resume) {
    members_.front().timeline.resume(resume.document);
    perform(Join{Side::a});
    trail_.follow(LoadScene{});
    trail_.open(resume.place);
}

void Sides::trim_trail() {
    for (const Member& one : members_)
        trail_.trim(one.timeline.session().undo_depth(), one.timeline.session().redo_depth());
}

} // namespace whorl::live
