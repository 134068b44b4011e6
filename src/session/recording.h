#pragma once

#include "whorl/command.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace whorl {

struct SessionState;

/// A point in a run, which may lie inside a step.
struct RunPoint {
    std::int64_t step = 0; ///< How many steps were complete.
    double time = 0;
    /// The progress inside a step, counted from its start or from its last edit: whole stages, and
    /// then iterations of the pressure solve. The solve and its correction count as one stage.
    int stages = 0;
    int iterations = 0;
    bool blown_up = false;

    /// Whether a replay gets here from the step's start, or its last edit, with no further work.
    [[nodiscard]] bool is_immediate() const { return stages == 0 && iterations == 0 && !blown_up; }
    bool operator==(const RunPoint&) const = default;
};

/// Changes several keys in order. The solver sees only the result, so the flow is not resampled to
/// the grids in between.
struct SetAll {
    std::vector<Set> settings;
};
/// Records that a state from inside a pressure solve was restored, which starts that solve again.
struct RestartSolve {};

/// A change that a recording can hold. The other commands start a new recording or restore one.
using Edit = std::variant<Stir, Set, ClearInk, LoadField, Put, Remove, Move, Pour, Backdrop, SetAll,
                          RestartSolve, Place, Grab>;

/// Returns nothing for a command that is not an edit.
[[nodiscard]] std::optional<Edit> edit_of(const Command& command);
/// Returns `scene` as the edit leaves it. Throws `InputError` if the edit is invalid.
[[nodiscard]] Scene scene_after(Scene scene, const Edit& edit);

struct LogEntry {
    RunPoint at;
    Edit edit;
};

/// A list of edits, in order. Copies share their entries, which never change, so a copy costs
/// nothing and any thread may hold one.
class EditLog {
public:
    void push(LogEntry entry);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const LogEntry& back() const;
    /// Returns the log as it was after each `push`. The last entry of element i is entry i.
    [[nodiscard]] std::vector<EditLog> prefixes() const;
    /// Compares identity, not contents: two logs are equal if one is a copy of the other.
    bool operator==(const EditLog&) const = default;

private:
    struct Node;

    std::shared_ptr<const Node> last_;
};

/// Everything that is needed to repeat a run bit for bit.
struct Recording {
    std::shared_ptr<const Scene> opening; ///< The scene at time zero.
    EditLog log;
    RunPoint end;
};

/// What a .whorl file holds: a recording, and the state at one point of it, usually its end.
/// Copies are cheap, and any thread may hold one.
struct Document {
    Recording recording;
    RunPoint now;           ///< The point that `present` belongs to.
    std::size_t played = 0; ///< How many of the log's edits `present` includes.
    std::shared_ptr<const SessionState> present;
    std::vector<Set> look; ///< The display settings.

    /// Returns the scene of `present`.
    [[nodiscard]] const Scene& scene() const;
};

} // namespace whorl
