#pragma once

#include "session/keyframes.h"
#include "session/recording.h"

#include <chrono>
#include <deque>
#include <span>
#include <vector>

namespace whorl {

/// A session that records what is done to it, and can go to any step of that recording.
/// `Reset` and `LoadScene` start a new recording, and `Undo` brings an earlier one back.
class Timeline {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `session` is at time zero, as its scene starts it.
    explicit Timeline(Session session, Keyframes::Budget budget = {});
    /// Each of these three throws `InputError` if there is no room, and then changes nothing.
    [[nodiscard]] Timeline fork() const;
    /// Goes on from a document. It throws for a state that does not fit its scene, too. The edits
    /// are checked only as they are played.
    void resume(const Document& document);
    /// Goes to time zero of `recording`, with all of it ahead.
    void replay(const Recording& recording);

    /// As a session's. An edit drops what was ahead.
    void apply(const Command& command);
    /// Drops what is ahead.
    void branch();
    /// As a session's, with the recorded edits that are due. One that is refused throws.
    /// After `Interrupted`, from these or from `seek`, it is at some moment on the way, and the
    /// same call goes on from there.
    void step();
    void advance(int iterations);
    /// Goes to the recorded step that is nearest to `time`. Returns false if it was not there by
    /// `deadline`; the next call then goes on.
    bool seek(double time, Deadline deadline = Deadline::max());

    /// For reading. Changes go through the timeline.
    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    /// Whether some of the recording is still ahead.
    [[nodiscard]] bool is_behind() const { return place_.behind; }
    [[nodiscard]] Stamp end() const;
    /// The times of the entries, in order.
    [[nodiscard]] double time_of_entry(std::size_t index) const { return entry(index).at.time; }
    [[nodiscard]] std::size_t entries() const { return history_.size(); }
    [[nodiscard]] std::size_t played() const { return place_.played; }
    [[nodiscard]] std::size_t keyframe_bytes() const { return keyframes_.bytes(); }
    /// Copies the fields. Throws `InputError` if there is no room.
    [[nodiscard]] Document document() const;
    /// For while a seek to `time` is under way. Its recording is the one that `commands` will leave
    /// when they are applied there. They must all be edits or checkpoints.
    [[nodiscard]] Document document(double time, std::span<const Command> commands) const;

private:
    /// What goes with a moment of the session.
    struct Place {
        Recording recording; ///< Its `end` is the present, unless it is `behind`.
        bool behind = false;
        std::size_t played = 0;
        int stages = 0; ///< As in `Stamp`.
        int iterations = 0;
    };

    Timeline(const Timeline& other, Session session);

    [[nodiscard]] const Entry& entry(std::size_t index) const { return history_[index].back(); }
    [[nodiscard]] Stamp now() const;
    /// Of the recorded step that is nearest to `time`, which is not behind the present.
    [[nodiscard]] Stamp stamp_at(double time) const;
    [[nodiscard]] const Entry* due() const;
    [[nodiscard]] Log log_so_far() const;
    [[nodiscard]] bool holds(const Keyframe& keyframe) const;
    void start_anew();
    void go_to(Place place);
    void redo_solve();
    void travel(std::deque<Place>& from, std::deque<Place>& to);
    void reach(const Stamp& stamp);
    void play(bool within_step);
    void run(FunctionRef<void()> work);
    void keep_if_due();
    void keep(std::shared_ptr<const Session::Moment> moment = nullptr);
    void jump_toward(double time);

    Session session_;
    Place place_;
    std::vector<Log> history_; ///< Of the recording's log.
    std::deque<Place> past_;   ///< One for each of the session's checkpoints.
    std::deque<Place> future_;
    Keyframes keyframes_;
    /// The steps that have been made since a keyframe.
    struct Stretch {
        double from = 0; ///< Simulated seconds.
        double work = 0; ///< Wall seconds.
    } stretch_;
};

} // namespace whorl
