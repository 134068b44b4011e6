#pragma once

#include "whorl/command.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

namespace whorl::live {

/// What a window must know of the sessions' checkpoints: one entry for each.
class Trail {
public:
    /// The edit that `Undo` takes back and the one that `Redo` makes again, as "the stroke".
    /// None if there is none.
    struct Ends {
        std::optional<std::string> undo;
        std::optional<std::string> redo;
        std::optional<std::size_t> place; ///< Of the scene that was opened last, if any was.
    };

    /// Follows a command that the sessions have taken. The first after a checkpoint names it.
    void follow(const Command& command);
    void open(std::size_t place) { place_ = place; }
    /// Forgets the furthest entries, down to those that every session still has.
    void trim(std::size_t past, std::size_t future);

    /// False for an `Undo` or a `Redo` with nowhere to go.
    [[nodiscard]] bool allows(const Command& command) const;
    [[nodiscard]] Ends ends() const;

private:
    struct Entry {
        std::string edit;
        std::optional<std::size_t> place;
    };

    void travel(std::deque<Entry>& from, std::deque<Entry>& to);

    std::deque<Entry> past_;
    std::deque<Entry> future_;
    std::optional<std::size_t> place_;
};

/// Whether it is `Undo` or `Redo`.
[[nodiscard]] bool travels(const Command& command);

} // namespace whorl::live
