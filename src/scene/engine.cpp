#include "scene/engine.h"

#include "scene/advection_schemes.h"
#include "scene/carried_scalars.h"
#include "scene/edges.h"
#include "scene/formulas/expression.h"
#include "scene/methods.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl {

std::optional<UnsupportedSetting> unsupported_on_gpu(const Scene& scene) {
    if (scene.domain.depth)
        return UnsupportedSetting{"domain.size", "", "The GPU engine has no third axis."};
    if (scene.liquid.enabled)
        return UnsupportedSetting{"liquid.enabled", "", "The GPU engine has no liquid."};
    if (has_free_bodies(scene) || !scene.joints.empty())
        return UnsupportedSetting{"obstacle", "", "The GPU engine has no free bodies or joints."};
    if (has_edge(scene, EdgeKind::far_field))
        return UnsupportedSetting{"edges", "", "The GPU engine has no far-field edges."};
    if (temperature_scalar.is_fixed_on_obstacles(scene))
        return UnsupportedSetting{"obstacle", "",
                                  "The GPU engine has no obstacles with a temperature."};
    if (scene.measure.from)
        return UnsupportedSetting{"measure.from", "",
                                  "The GPU engine gathers no statistics from \"measure.from\"."};
    for (const Formula& formula : scene.formulas)
        if (formula.parsed && formula.parsed->depends_on_position())
            return UnsupportedSetting{formula.key, formula.text,
                                      "On the GPU engine an edge's speed can vary only in time."};
    for (const auto& [key, scheme] : {std::pair("advection.velocity", scene.advection.velocity),
                                      std::pair("advection.ink", scene.advection.ink)})
        if (!scheme_of(scheme).on_gpu)
            return UnsupportedSetting{
                key, scheme_of(scheme).word,
                is_flux_form(scheme)
                    ? "The GPU engine has no Runge-Kutta step, which the accurate preset uses."
                    : "The GPU engine has no kernel for this advection scheme."};
    if (scene.pressure.solver == PressureSolver::gauss_seidel_rows)
        return UnsupportedSetting{
            "pressure.solver", "gauss-seidel-rows",
            "In row order each cell waits for the one before it, so a GPU would stand idle."};
    if (scene.pressure.solver == PressureSolver::cg)
        return UnsupportedSetting{
            "pressure.solver", "cg",
            "Its preconditioner goes from cell to cell, so a GPU would stand idle."};
    if (scene.diffusion.scheme == DiffusionScheme::runge_kutta)
        return UnsupportedSetting{
            "diffusion.scheme", "runge-kutta",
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

std::string engine_warning(const Readouts& readouts) {
    if (!readouts.gpu_fault.empty())
        return fmt::format("The CPU goes on, as the GPU engine cannot run: {}", readouts.gpu_fault);
    if (!readouts.gpu || !readouts.gpu->lacks_float32) return "";
    return fmt::format(
        "{} cannot render to float32, so the GPU engine stores its fields in float16.",
        readouts.gpu->renderer);
}

} // namespace whorl
