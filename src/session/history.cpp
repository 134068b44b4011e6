#include "session/history.h"

#include "session/solver_driver.h"

#include <algorithm>
#include <tuple>

namespace whorl {

bool History::agrees_with(const EditLog& log, std::int64_t step) const {
    const std::size_t count = log.size();
    return count <= size() && prefix(count) == log &&
           (count == size() || entry(count).at.step >= step);
}

void History::move_to(Cursor target) {
    if (target.recording.log != cursor.recording.log) prefixes_ = target.recording.log.prefixes();
    cursor = std::move(target);
}

void History::truncate() {
    cursor.recording.log = prefix(cursor.played);
    prefixes_.resize(cursor.played);
    cursor.behind = false;
}

void History::record(LogEntry entry) {
    truncate();
    cursor.recording.log.push(std::move(entry));
    prefixes_.push_back(cursor.recording.log);
    cursor.played = size();
    cursor.stages = cursor.iterations = 0;
}

void History::push(UndoPoint point) {
    constexpr std::size_t max_bytes = std::size_t{256} << 20;
    constexpr std::size_t max_points = 1000;
    undo_.push_back(std::move(point));
    redo_.clear();
    std::size_t bytes = 0;
    for (const UndoPoint& one : undo_) bytes += one.state->bytes();
    for (; undo_.size() > 1 && (bytes > max_bytes || undo_.size() > max_points); undo_.pop_front())
        bytes -= undo_.front().state->bytes();
}

void History::widen(EditScope scope) {
    if (!undo_.empty()) undo_.back().scope = std::max(undo_.back().scope, scope);
}

void History::pop(Direction direction, UndoPoint left) {
    auto [from, to] =
        direction == Direction::undo ? std::tie(undo_, redo_) : std::tie(redo_, undo_);
    left.label = std::move(from.back().label);
    left.scope = from.back().scope;
    to.push_back(std::move(left));
    from.pop_back();
}

void History::discard(EditScope scope) {
    for (std::deque<UndoPoint>* points : {&undo_, &redo_})
        std::erase_if(*points, [&](const UndoPoint& point) { return point.scope <= scope; });
}

} // namespace whorl
