#include "live/sides.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

namespace whorl::live {

Sides::Sides(Timeline timeline) {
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
    for (const Side side : due(stride)) {
        try {
            member(side).go(stride);
        } catch (const BlowUp& error) {
            return Failure{side, error.what(), error.cure()};
        }
    }
    return std::nullopt;
}

void Sides::Member::go(Stride stride) {
    using Clock = std::chrono::steady_clock;
    sought.reset();
    const Session& session = timeline.session();
    if (session.next_stage() == Stage::forces) spent_ms = 0, substeps_done = 0;
    if (session.next_stage() == Stage::correct) ++substeps_done;
    const Clock::time_point started = Clock::now();
    if (stride == Stride::step)
        timeline.step();
    else
        timeline.advance(stride == Stride::sweep ? 1 : std::numeric_limits<int>::max());
    spent_ms += std::chrono::duration<double, std::milli>(Clock::now() - started).count();
    if (session.next_stage() == Stage::forces) last_step_ms = spent_ms;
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
