#pragma once

#include "session/recording.h"

#include <deque>
#include <string>

namespace whorl {

enum class Direction { undo, redo };

/// How much a user's edit has changed, from least to most.
enum class EditScope { nothing, scene, flow };

/// A recording, and the session's position in it.
struct Cursor {
    Recording recording;
    std::size_t played = 0; ///< How many of the log's edits have been applied.
    bool behind = false;    ///< Whether part of the recording lies ahead. If not, its end is now.
    int stages = 0;         ///< These two count the progress inside a step, as in `RunPoint`.
    int iterations = 0;
};

/// Identifies one line of simulated time, on which each step has only one outcome. Undoing a stroke
/// or editing after a rewind starts a new branch, whose steps up to `step` are those of `parent`.
struct Branch {
    std::shared_ptr<const Branch> parent; ///< Null after a reset, or when a scene has been opened.
    std::int64_t step = 0;
    std::size_t document_id = 0; ///< The window's number for what was opened last.
};

/// All that a session was before an edit, or before an undo.
struct UndoPoint {
    std::shared_ptr<const SessionState> state;
    Cursor cursor;
    std::shared_ptr<const Branch> branch;
    std::string label;                 ///< Names the edit for the user.
    EditScope scope = EditScope::flow; ///< A `Checkpoint` always restores the flow.
};

/// The past of a session: its recording, its position there, and the points that undo and redo
/// return to. Undo, rewinding and replay all move this one cursor. Only a `Timeline` records, so
/// the cursor of a session that a program embeds stays empty and costs nothing.
class History {
public:
    /// Returns how many edits the log holds, played or not.
    [[nodiscard]] std::size_t size() const { return prefixes_.size(); }
    [[nodiscard]] const LogEntry& entry(std::size_t index) const { return prefixes_[index].back(); }
    /// Returns the log's first `count` edits.
    [[nodiscard]] EditLog prefix(std::size_t count) const {
        return count > 0 ? prefixes_[count - 1] : EditLog{};
    }
    /// Whether the log has just the edits of `log` before the given step.
    [[nodiscard]] bool agrees_with(const EditLog& log, std::int64_t step) const;

    /// Replaces the cursor. The caller sees to it that the session's state matches.
    void move_to(Cursor target);
    /// Drops the part of the recording that lies ahead.
    void truncate();
    /// Appends an edit that has just been made, in place of anything that lay ahead.
    void record(LogEntry entry);

    [[nodiscard]] std::size_t depth(Direction direction) const { return stack(direction).size(); }
    /// Returns the point that an undo or a redo would go to, or null.
    [[nodiscard]] const UndoPoint* next(Direction direction) const {
        return depth(direction) > 0 ? &stack(direction).back() : nullptr;
    }
    /// Adds an undo point and discards the redo points. Past the limits, the oldest points go.
    void push(UndoPoint point);
    /// Notes that the edit which follows the latest undo point has changed at least that much.
    void widen(EditScope scope);
    /// Removes the next point, and keeps `left` under its label for the opposite direction.
    void pop(Direction direction, UndoPoint left);
    /// Discards the points whose edits had no greater scope.
    void discard(EditScope scope);

    Cursor cursor; ///< Its log changes only through the functions above.
    std::shared_ptr<const Branch> branch;

private:
    [[nodiscard]] const std::deque<UndoPoint>& stack(Direction direction) const {
        return direction == Direction::undo ? undo_ : redo_;
    }

    std::vector<EditLog> prefixes_; ///< An index into the cursor's log.
    std::deque<UndoPoint> undo_;
    std::deque<UndoPoint> redo_;
};

} // namespace whorl
