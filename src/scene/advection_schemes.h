#pragma once

#include "whorl/advection.h"

#include <cstddef>
#include <limits>
#include <string_view>
#include <utility>

namespace whorl {

/// A row of the table of advection schemes. The scene keys, the panel, the buffers, the stability
/// checks and each engine's dispatch all follow from the table.
struct AdvectionScheme {
    /// The kind of kernel that implements a scheme, which also decides what it can advect.
    enum class Kernel {
        /// Computes each new sample from the old field, for the velocity or a scalar. Its source
        /// file specialises `cpu::advect_by`, and the program does not link without that.
        gather,
        /// Moves a scalar from cell to cell in flux form, so that its integral is conserved.
        remap,
        /// Is the advection term of the Runge-Kutta step, for the velocity.
        momentum_flux,
    };
    static constexpr double unconditional = std::numeric_limits<double>::infinity();

    std::string_view word{}; ///< As a scene file spells it.
    std::string_view label{};
    Kernel kernel = Kernel::gather;
    bool backtraces = false;      ///< It needs the faces that a backtrace must not cross.
    bool needs_predictor = false; ///< It needs a third copy of the field.
    /// The CFL number, (|u| + |v| + |w|) dt / h, up to which it is safely stable. The Runge-Kutta
    /// step adjusts it in `stability_limits`, and takes substeps to stay under it. The split step
    /// does not, and can then blow up.
    double cfl_limit = unconditional;
    double numerical_diffusion = 1; ///< Roughly, as a fraction of the semi-Lagrangian scheme's.
    bool on_gpu = false;
};

/// The table. It is a switch, so that a scheme with no entry does not compile.
[[nodiscard]] constexpr AdvectionScheme scheme_of(Advection scheme) {
    using enum AdvectionScheme::Kernel;
    switch (scheme) {
    case Advection::semi_lagrangian:
        return {.word = "semi-lagrangian",
                .label = "Semi-Lagrangian",
                .backtraces = true,
                .on_gpu = true};
    case Advection::maccormack:
        return {.word = "maccormack",
                .label = "MacCormack",
                .backtraces = true,
                .needs_predictor = true,
                .numerical_diffusion = 1.0 / 3,
                .on_gpu = true};
    case Advection::forward: return {.word = "forward", .label = "Forward", .cfl_limit = 1};
    case Advection::conservative:
        return {.word = "conservative", .label = "Conservative", .kernel = remap, .on_gpu = true};
    case Advection::flux:
        return {.word = "flux",
                .label = "Central fluxes",
                .kernel = momentum_flux,
                .cfl_limit = 1.55,
                .numerical_diffusion = 0};
    case Advection::upwind5:
        return {.word = "upwind5",
                .label = "Fifth-order upwind fluxes",
                .kernel = momentum_flux,
                .cfl_limit = 1.2,
                .numerical_diffusion = 0};
    }
    return {};
}

inline constexpr std::size_t advection_scheme_count = [] {
    std::size_t count = 0;
    while (!scheme_of(static_cast<Advection>(count)).word.empty()) ++count;
    return count;
}();

[[nodiscard]] constexpr bool is_flux_form(Advection scheme) {
    return scheme_of(scheme).kernel == AdvectionScheme::Kernel::momentum_flux;
}

[[nodiscard]] constexpr bool is_conservative(Advection scheme) {
    return scheme_of(scheme).kernel == AdvectionScheme::Kernel::remap;
}

/// Calls `work.operator()<scheme>()`, so that an engine can pick a kernel at compile time.
template <class Work>
void with_scheme(Advection scheme, const Work& work) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        ((scheme == static_cast<Advection>(Index)
              ? work.template operator()<static_cast<Advection>(Index)>()
              : void()),
         ...);
    }(std::make_index_sequence<advection_scheme_count>());
}

} // namespace whorl
