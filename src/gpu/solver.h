#pragma once

#include "gl/context.h"
#include "whorl/solver.h"

#include <string_view>

namespace whorl::gpu {

/// One pass that has run.
struct Timing {
    std::string_view name;
    glm::ivec2 cells;
    double bytes;   ///< Of each texel that it needs, read or written once.
    double seconds; ///< By a timer query.
};

struct Options {
    CpuOptions cpu{};
    /// Called when the GPU engine is first needed. It throws `RunError` if there is none.
    std::function<std::shared_ptr<gl::Context>()> context{};
    /// Where the GPU engine cannot run, the CPU goes on and the readouts say why. Without this,
    /// stepping and measuring throw `RunError` instead. Either way the flow is kept.
    bool falls_back = false;
    /// If set, every pass is waited for and reported.
    std::function<void(const Timing&)> watch{};
};

/// A solver with both engines, which runs the one that its scene names.
[[nodiscard]] std::unique_ptr<Solver> make_solver(Options options);

} // namespace whorl::gpu
