#include "scene/dimensions.h"
#include "scene/engine.h"
#include "scene/keys/options.h"
#include "scene/methods.h"
#include "scene/stability.h"
#include "ui/panels/sections.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

void gpu_controls(live::LiveSession& live) {
    scene_control("gpu.passes", live, 0.52F * item_width(1));
    ImGui::SameLine();
    scene_control("gpu.precision", live);
    const Readouts& now = live.snapshot().readouts;
    if (const std::string warning = engine_warning(now); !warning.empty())
        return write_wrapped(warning, colors::warning, Font::small);
    if (!now.gpu) return;
    const std::string_view passes =
        pass_kinds.at(static_cast<std::size_t>(now.gpu->settings.passes)).label;
    const std::string text = fmt::format("{} shaders on {}", passes, now.gpu->renderer);
    write(shortened(text, item_width(1), Font::small), colors::muted, Font::small);
}

void pressure_controls(live::LiveSession& live) {
    scene_control("pressure.solver", live);
    const bool to_tolerance = solves_to_tolerance(pressure_solver_of(live.scene()));
    if (to_tolerance) tolerance_control(live);
    scene_control(to_tolerance ? "pressure.max_iterations" : "pressure.sweeps", live,
                  0.61F * item_width(1));
    ImGui::SameLine();
    scene_control("pressure.warm_start", live);
}

void substep_controls(live::LiveSession& live) {
    scene_control("pressure.incremental", live);
    const int count = live.snapshot().readouts.substeps;
    const std::string text = fmt::format("{} substep{}", count, count == 1 ? "" : "s");
    same_line_from_right(size_of(text, Font::small).x);
    write(text, colors::muted, Font::small);
    tooltip("How many substeps the last step needed to keep the CFL number, the cells that the "
            "fluid crosses in each, within its stable limit. Faster flow needs more.");
}

void diffusion_number(const char* symbol, double number, const Scene& scene) {
    const bool unstable = diffusion_is_unstable(scene, number);
    write(fmt::format("{}·dt/h² = {}{}", symbol, short_number(number),
                      !unstable      ? ""
                      : is_3d(scene) ? " > 1/6"
                                     : " > ¼"),
          unstable ? colors::warning : colors::muted, Font::small);
    tooltip(fmt::format("The diffusion number: how far a step diffuses, in cells squared. Above "
                        "1/{}, the explicit scheme is unstable.",
                        2 * axes_of(scene)),
            "ν is the kinematic viscosity, D the ink diffusivity, and h the cell size.");
}

void diffusion_controls(live::LiveSession& live) {
    const bool long_name = live.scene().diffusion.scheme == DiffusionScheme::runge_kutta;
    scene_control("diffusion.scheme", live, (long_name ? 0.62F : 0.53F) * item_width(1));
    const Scene& scene = live.scene();
    ImGui::SameLine();
    const float column = ImGui::GetCursorPosX();
    diffusion_number("ν", viscosity_number(scene), scene);
    if (scene.ink.diffusion == 0) return;
    ImGui::SetCursorPosX(column);
    diffusion_number("D", diffusion_number(scene, ink_scalar), scene);
}

} // namespace

void method_section(live::LiveSession& live) {
    if (live.scene().liquid.enabled) {
        write_wrapped("A liquid has one method. Particles carry it (APIC), and multigrid solves "
                      "for the pressure, which is zero on the free surface.",
                      colors::muted, Font::small);
        return tolerance_control(live);
    }
    const bool has_engines = why_unavailable(action_named("Switch engine"), live.scene()).empty();
    scene_control("grid.layout", live, (has_engines ? 0.56F : 1) * item_width(1));
    if (has_engines) ImGui::SameLine(), scene_control("engine", live);
    if (live.scene().engine == Engine::gpu) gpu_controls(live);
    pressure_controls(live);
    scene_control("advection.velocity", live);
    if (uses_runge_kutta(live.scene())) substep_controls(live);
    scene_control("advection.ink", live);
    diffusion_controls(live);
}

} // namespace whorl::ui
