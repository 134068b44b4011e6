#include "scene/engine.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl {

std::optional<Lack> gpu_lack(const Scene& scene) {
    if (scene.domain.depth) return Lack{"domain.size", "", "The GPU engine has no third axis."};
    constexpr std::string_view forward = "The GPU engine has no forward advection.";
    if (scene.advection.velocity == Advection::flux)
        return Lack{"advection.velocity", "flux", "The GPU engine has no central fluxes."};
    if (scene.advection.velocity == Advection::upwind5)
        return Lack{"advection.velocity", "upwind5",
                    "The GPU engine has no upwind fluxes, which the accurate preset uses."};
    if (scene.advection.velocity == Advection::forward)
        return Lack{"advection.velocity", "forward", forward};
    if (scene.advection.ink == Advection::forward) return Lack{"advection.ink", "forward", forward};
    if (scene.pressure.solver == PressureSolver::gauss_seidel_rows)
        return Lack{
            "pressure.solver", "gauss-seidel-rows",
            "In row order each cell waits for the one before it, so a GPU would stand idle."};
    if (scene.pressure.solver == PressureSolver::cg)
        return Lack{"pressure.solver", "cg",
                    "Its preconditioner goes from cell to cell, so a GPU would stand idle."};
    if (scene.diffusion.scheme == DiffusionScheme::runge_kutta)
        return Lack{"diffusion.scheme", "runge-kutta",
                    "The GPU engine has no Runge-Kutta diffusion, which the accurate preset uses."};
    return std::nullopt;
}

int fixed_cycles(const Scene& scene) {
    return std::min(scene.obstacles.empty() ? 3 : 8, scene.pressure.max_iterations);
}

bool has_fixed_cycles(const Scene& scene) {
    return scene.engine == Engine::gpu && scene.gpu.precision == Precision::float16 &&
           scene.pressure.solver == PressureSolver::multigrid;
}

std::string engine_news(const Readouts& readouts) {
    if (!readouts.gpu_fault.empty())
        return fmt::format("The CPU goes on, as the GPU engine cannot run: {}", readouts.gpu_fault);
    if (!readouts.gpu || !readouts.gpu->lacks_float32) return "";
    return fmt::format(
        "{} cannot render to float32, so the GPU engine stores its fields in float16.",
        readouts.gpu->renderer);
}

} // namespace whorl
