#pragma once

#include "gpu/device.h"
#include "method/discretization.h"

#include <map>

namespace whorl::gpu {

/// The passes. Each is a file in shaders/passes, or one with a switch set.
enum class Job {
    combine,
    splat,
    splat_totals,
    curl,
    confine,
    diffuse,
    range_totals,
    pull_totals,
    pose_diffusion,
    correction_totals,
    excess_totals,
    apply_diffusion,
    drag,
    backflow,
    weigh,
    accelerate,
    look_back,
    predict,
    amend,
    leaving_totals,
    passage,
    refine_smoothly,
    refine_by_cells,
    steepest_totals,
    pull,
    push,
    pull_spill_totals,
    push_spill_totals,
    line,
    pose,
    sweep,
    fused_sweeps,
    residual,
    equation_totals,
    product_totals,
    restrict_rhs,
    restrict_residual,
    prolong,
    correct,
    level,
    runs,
    further_totals,
    flow_totals,
    field_totals,
    extremes_totals,
    show_field,
    show_flow,
};

/// What a pass works on: one channel, the ink's three, or an equation with a table of weights.
enum class Form { scalar, ink, weighted };

struct Kernel {
    std::string_view name;
    const gl::Program* program;
};

using Kernels = std::map<std::pair<Job, Form>, Kernel>;

/// All that a layout can need, so that no shader is refused in the middle of a step. Throws
/// `RunError`.
[[nodiscard]] Kernels compile_kernels(Device& device, const Discretization& setup,
                                      Scene::Gpu settings);

} // namespace whorl::gpu
