#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"
#include "ui/action_buttons.h"
#include "ui/scene_control.h"
#include "ui/sections.h"
#include "ui/widgets.h"

namespace whorl::ui {
namespace {

/// Off is a rate of zero. The slider keeps the rate that the switch goes back to.
void fading_control(Workbench& bench) {
    const ParameterInfo& info = find_parameter<Scene>("ink.fade");
    const double rate = bench.live.scene().ink.fade;
    bool on = rate > 0;
    if (on) bench.resting_fade = rate;
    if (toggle({.key = info.key, .label = "##fading", .help = "Switch ink fading on or off."}, on))
        bench.live.submit(Set{std::string(info.key), on ? bench.resting_fade : 0.0});
    ImGui::SameLine();
    scene_control(info.key, bench);
}

/// Another way to set the viscosity, for the body whose forces are charted.
void reynolds_control(Workbench& bench) {
    const double product =
        bench.instruments.speed_times_length(bench.live.scene(), bench.live.snapshot().readouts);
    if (product == 0) return;
    const ParameterInfo& viscosity = find_parameter<Scene>("fluid.viscosity");
    double number = product / bench.live.scene().fluid.viscosity;
    if (slider({.key = "",
                .label = "Reynolds number",
                .limits = {0.01, 1e9},
                .slider = {10, 5000, 1},
                .help = "The stream's speed times the body's size, over the viscosity, which this "
                        "sets. In the open, a cylinder sheds vortices from about 47 up."},
               number))
        bench.live.submit(
            Set{std::string(viscosity.key), std::min(product / number, viscosity.limits.max)});
}

void resolution_control(Workbench& bench) {
    if (bench.live.scene().engine == Engine::cpu && !bench.engine.is_tuning())
        return scene_control("grid.resolution", bench);
    scene_control("grid.resolution", bench, 0.63F * share_of_line(1));
    ImGui::SameLine();
    action_button("Best quality", bench, share_of_line(1), bench.engine.is_tuning());
}

} // namespace

void solver_sliders(Workbench& bench) {
    const bool to_tolerance = solves_to_tolerance(bench.live.scene().pressure.solver);
    to_tolerance ? tolerance_control(bench) : advised_control("pressure.sweeps", bench);
    advised_control("fluid.viscosity", bench);
    reynolds_control(bench);
    advised_control("fluid.vorticity", bench);
}

void fluid_section(Workbench& bench) {
    solver_sliders(bench);
    resolution_control(bench);
    fading_control(bench);
    ImGui::BeginDisabled(bench.live.scene().emitters.list.empty());
    scene_control("emitters.enabled", bench);
    ImGui::EndDisabled();
}

void more_section(Workbench& bench) {
    scene_control("ink.scale", bench);
    advised_control("ink.diffusion", bench);
    scene_control("diffusion.sweeps", bench);
    scene_control("fluid.fade", bench);
    scene_control("time.step", bench);
    if (!bench.live.scene().obstacles.empty()) scene_control("measure.speed", bench);
}

} // namespace whorl::ui
