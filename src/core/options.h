#pragma once

#include "core/parameter.h"

#include <array>

namespace whorl {

// The words of each enum, in the order of its values.

inline constexpr auto presets = std::to_array<Option>({{"classic", "Classic"}, {"vivid", "Vivid"}});

inline constexpr auto layouts =
    std::to_array<Option>({{"collocated", "Collocated"}, {"staggered", "Staggered"}});

inline constexpr auto pressure_solvers = std::to_array<Option>({
    {"gauss-seidel", "Red-black Gauss-Seidel"},
    {"gauss-seidel-rows", "Row-order Gauss-Seidel"},
    {"jacobi", "Jacobi"},
    {"cg", "Conjugate gradients"},
    {"multigrid", "Multigrid"},
});

inline constexpr auto advections = std::to_array<Option>({
    {"semi-lagrangian", "Semi-Lagrangian"},
    {"maccormack", "MacCormack"},
    {"forward", "Forward"},
    {"conservative", "Conservative"},
});

inline constexpr auto diffusion_schemes =
    std::to_array<Option>({{"implicit", "Implicit"}, {"explicit", "Explicit"}});

inline constexpr auto edge_kinds =
    std::to_array<Option>({{"slip", "Walls"}, {"periodic", "Periodic"}});

inline constexpr auto views = std::to_array<Option>({
    {"ink", "Ink"},
    {"divergence", "Divergence"},
    {"velocity", "Velocity"},
    {"pressure", "Pressure"},
    {"curl", "Curl"},
    {"residual", "Residual"},
    {"streaks", "Streaks"},
    {"hodge", "Hodge"},
});

/// The others make `pressure.sweeps` sweeps.
[[nodiscard]] constexpr bool solves_to_tolerance(PressureSolver solver) {
    return solver == PressureSolver::cg || solver == PressureSolver::multigrid;
}

} // namespace whorl
