#pragma once

#include "gl/context.h"
#include "whorl/solver.h"

#include <glm/vec2.hpp>

#include <string_view>

namespace whorl::gpu {

/// The cost of one run of a shader pass.
struct PassTiming {
    std::string_view name;
    glm::ivec2 cells;
    double bytes;   ///< Its memory traffic, counting each texel that it needs once.
    double seconds; ///< Its duration on the GPU, by timer queries.
};

struct Options {
    CpuOptions cpu{};
    /// Called when the GPU engine is first needed. It throws `RunError` if there is no context.
    std::function<std::shared_ptr<gl::Context>()> context{};
    /// If the GPU engine cannot run, the CPU takes over and the readouts say why. Without this,
    /// stepping and measuring throw `RunError` instead. Either way the flow is computed.
    bool falls_back = false;
    /// If set, every pass is waited for and reported.
    std::function<void(const PassTiming&)> on_pass_timed{};
};

/// Makes a solver that runs the engine that its scene names. The GPU engine is `GpuBackend`, whose
/// operations are the shaders in shaders/passes.
[[nodiscard]] std::unique_ptr<Solver> make_solver(Options options);

} // namespace whorl::gpu
