#pragma once

#include "method/archive.h"
#include "method/state.h"

namespace whorl {

[[nodiscard]] std::size_t bytes_of_fields(const State& state);

/// A copy of a state, and its conversion to and from the named numbers that a document holds.
struct SavedState final : SavedFlow {
    SavedState(Discretization discretization, State copy)
        : setup(std::move(discretization)), state(std::move(copy)) {}
    /// Throws `InputError` if `archive` is no state of `scene`.
    SavedState(const Scene& scene, const Archive& archive);

    /// The discretization that the state in `archive` has.
    [[nodiscard]] static Discretization setup_of(const Scene& scene, const Archive& archive);

    [[nodiscard]] std::size_t bytes() const override { return bytes_of_fields(state); }
    [[nodiscard]] Archive archive() const override;

    Discretization setup;
    State state;
};

} // namespace whorl
