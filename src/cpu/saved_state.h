#pragma once

#include "cpu/state.h"
#include "method/archive.h"

namespace whorl::cpu {

/// A copy of a state.
struct SavedState final : Solver::Saved {
    SavedState(const Layout& sizes, State fields) : layout(sizes), state(std::move(fields)) {}
    /// Throws `InputError` if `archive` is no state of `scene`.
    SavedState(const Scene& scene, const Archive& archive);

    /// The layout that it will have.
    [[nodiscard]] static Layout layout_of(const Scene& scene, const Archive& archive);

    [[nodiscard]] std::size_t bytes() const override { return State::bytes(layout); }
    [[nodiscard]] Archive archive() const override;

    Layout layout;
    State state;
};

} // namespace whorl::cpu
