#pragma once

#include "session/history.h"
#include "session/keyframes.h"
#include "whorl/session.h"

#include <chrono>
#include <span>
#include <string>

namespace whorl {

/// A session that records its edits in its `History`, and so can be rewound, replayed and saved.
/// `Reset` and `LoadScene` start a new recording, and undoing them brings the earlier one back.
/// Whatever copies or restores a state throws `InputError` if memory is short, and then has no
/// effect. An undo that takes several edits keeps those that it has made.
class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `session` must be at time zero, just as its scene starts it.
    explicit Timeline(Session session, Keyframes::Budget budget = {});
    [[nodiscard]] Timeline fork() const;
    /// Continues from a document. Throws `InputError` if its state does not fit its scene. Its
    /// edits are checked only as they are played.
    void resume(const Document& document);
    /// Goes to time zero of `recording`, with all of it ahead.
    void replay(const Recording& recording);

    /// Applies a command as a session does. An edit is recorded, in place of what lay ahead.
    void apply(const Command& command);
    /// Drops the part of the recording that lies ahead.
    void truncate();

    /// Starts one edit of the user's, which lasts until the next call. Unlike a `Checkpoint`, it is
    /// undone without going back in time, as long as its commands have changed only the scene.
    void begin_edit(std::string label);
    /// Returns what an undo or a redo must restore. It is `nothing` if no time has passed since the
    /// edit, so that keeping the flow and restoring it would both be right.
    [[nodiscard]] EditScope scope_to_restore(Direction direction) const;
    /// Undoes or redoes one edit, if there is one. With the scope `scene`, the flow and the clock
    /// stay, and the scene is changed by further edits. With any other, the saved state comes back.
    void undo(Direction direction, EditScope scope);

    /// These two run as a session's do, and play the recorded edits that are due. An edit that is
    /// refused throws `InputError`. After `Interrupted`, from these or from `seek`, the timeline is
    /// somewhere on the way, and the same call continues from there.
    void step();
    void advance(int iterations);
    /// Goes to the recorded step that is nearest to `time`. Returns false if it has not got there
    /// by `deadline`; the next call then continues.
    bool seek(double time, Deadline deadline = Deadline::max());

    /// The session is only for reading: a change that bypasses the timeline is not recorded.
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] History& history() const { return *history_; }
    /// Whether part of the recording lies ahead.
    [[nodiscard]] bool is_behind() const { return history_->cursor.behind; }
    [[nodiscard]] RunPoint end() const;
    [[nodiscard]] std::size_t keyframe_bytes() const { return keyframes_.bytes(); }
    /// Copies the present state and the recording.
    [[nodiscard]] Document document() const;
    /// Does the same while a seek to `time` is under way. The recording is the one that the edits
    /// among `commands` will leave, once they have been applied there.
    [[nodiscard]] Document document(double time, std::span<const Command> commands) const;

private:
    [[nodiscard]] SessionCore& core() const;
    [[nodiscard]] RunPoint point_at(double time) const;
    [[nodiscard]] const LogEntry* upcoming() const;
    [[nodiscard]] const LogEntry* due() const;
    [[nodiscard]] bool is_on_recording(const Keyframe& keyframe) const;
    [[nodiscard]] const Keyframe* keyframe_before(double time) const;
    [[nodiscard]] bool is_on_the_way_to(const UndoPoint& point) const;
    [[nodiscard]] std::vector<Edit> edits_toward(const UndoPoint& point) const;
    void execute(const Edit& edit);
    void record(Edit edit);
    void start_recording();
    void start_branch(bool has_past);
    void move_to(Cursor cursor);
    void resume_solve(int iterations);
    void run_to(const RunPoint& target);
    void play(bool inside_step);
    void run(FunctionRef<void()> work);
    void add_keyframe_if_due();
    void add_keyframe(std::shared_ptr<const SessionState> state = nullptr);
    void jump_toward(double time);

    Session session_;
    History* history_; ///< It belongs to the session.
    Keyframes keyframes_;
    double keyframe_time_ = 0;       ///< The simulated time of the last keyframe before now.
    double work_since_keyframe_ = 0; ///< The wall seconds that the steps since then have taken.
};

} // namespace whorl
