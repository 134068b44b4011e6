#pragma once

#include "whorl/session.h"

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

namespace whorl {

/// When something happened.
struct Stamp {
    std::int64_t step = 0; ///< Steps done before it.
    double time = 0;
    /// Within a step: the stages that were finished since the step began, or since its last edit,
    /// and then the iterations of a solve. A projection is one stage.
    int stages = 0;
    int iterations = 0;
    bool wrecked = false; ///< The flow had blown up.

    [[nodiscard]] bool is_plain() const { return stages == 0 && iterations == 0 && !wrecked; }
    bool operator==(const Stamp&) const = default;
};

/// The commands that a recording holds. The others start a recording, or go back to an earlier one.
using Edit = std::variant<Stir, Set, ClearInk, LoadField, Put, Remove, Move, Pour, Backdrop>;

[[nodiscard]] Command command_of(const Edit& edit);

struct Entry {
    Stamp at;
    Edit edit;
};

/// Entries in order. Copies share them, so a copy costs nothing and any thread may hold one.
class Log {
public:
    void push(Entry entry);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const Entry& back() const;
    /// The log as it was after each `push`.
    [[nodiscard]] std::vector<Log> history() const;
    /// Whether one is a copy of the other.
    bool operator==(const Log&) const = default;

private:
    struct Link;

    std::shared_ptr<const Link> last_;
};

/// All that it takes to make a flow again.
struct Recording {
    std::shared_ptr<const Scene> opening; ///< The scene at time zero.
    Log log;
    Stamp end;
};

/// A recording, and one moment of it: as a rule its last. Copies are cheap, and any thread may
/// hold one.
struct Document {
    Recording recording;
    Stamp now;
    std::size_t played = 0; ///< How many of the entries are behind `present`.
    std::shared_ptr<const Session::Moment> present;
    std::vector<Set> look; ///< How it was being shown.

    /// As it is in `present`.
    [[nodiscard]] const Scene& scene() const;
};

} // namespace whorl
