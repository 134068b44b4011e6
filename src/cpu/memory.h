#pragma once

#include "cpu/scratch.h"
#include "cpu/state.h"

#include <optional>

namespace whorl::cpu {

/// All that a solver allocates for one layout.
struct Memory {
    Memory(const Layout& sizes, int threads)
        : layout(sizes), state(sizes), scratch(sizes, threads) {}

    [[nodiscard]] static std::size_t bytes(const Layout& layout, int threads);

    /// Carries the flow over from other grids or methods.
    void take_over(Memory& old);
    /// Brings up to date what follows from the scene but is no part of its layout.
    void follow(const Scene& scene);
    /// Back to the scene's starting fields at time zero.
    void restart(const Scene& scene);

    Layout layout;
    State state;
    Scratch scratch;
    std::optional<State> before; ///< If guarded, the state as the step began.
};

} // namespace whorl::cpu
