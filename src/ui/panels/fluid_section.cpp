#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

namespace whorl::ui {
namespace {

/// Off is a rate of zero. The slider keeps the rate that the switch goes back to.
void fading_control(live::LiveSession& live, PanelState& panels) {
    const ParameterInfo& info = find_parameter<Scene>("ink.fade");
    const double rate = live.scene().ink.fade;
    bool on = rate > 0;
    if (on) panels.last_ink_fade = rate;
    if (toggle({.key = info.key, .label = "##fading", .help = "Switch ink fading on or off."}, on))
        live.submit(Set{std::string(info.key), on ? panels.last_ink_fade : 0.0});
    ImGui::SameLine();
    scene_control(info.key, live);
}

/// Another way to set the viscosity, for the body whose forces are charted.
void reynolds_control(live::LiveSession& live, const Measurements& measurements) {
    const double product =
        measurements.charts.speed_times_length(live.scene(), live.snapshot().readouts);
    if (product == 0) return;
    const ParameterInfo& viscosity = find_parameter<Scene>("fluid.viscosity");
    double number = product / live.scene().fluid.viscosity;
    if (slider({.key = "",
                .label = "Reynolds number",
                .limits = {0.01, 1e9},
                .slider = {10, 5000, 1},
                .help = "The stream's speed times the body's size, over the viscosity, which this "
                        "sets. In the open, a cylinder sheds vortices from about 47 up."},
               number))
        live.submit(
            Set{std::string(viscosity.key), std::min(product / number, viscosity.limits.max)});
}

void resolution_control(live::LiveSession& live, const EngineMonitor& engine,
                        ActionRunner actions) {
    if (live.scene().engine == Engine::cpu && !engine.is_searching())
        return scene_control("grid.resolution", live);
    scene_control("grid.resolution", live, 0.63F * item_width(1));
    ImGui::SameLine();
    action_button("Best quality", actions, item_width(1), engine.is_searching());
}

} // namespace

void solver_sliders(live::LiveSession& live, const Measurements& measurements) {
    const bool to_tolerance = solves_to_tolerance(live.scene().pressure.solver);
    to_tolerance ? tolerance_control(live) : advised_control("pressure.sweeps", live);
    advised_control("fluid.viscosity", live);
    reynolds_control(live, measurements);
    advised_control("fluid.vorticity", live);
}

void fluid_section(live::LiveSession& live, const Measurements& measurements, PanelState& panels,
                   const EngineMonitor& engine, ActionRunner actions) {
    solver_sliders(live, measurements);
    resolution_control(live, engine, actions);
    fading_control(live, panels);
    ImGui::BeginDisabled(live.scene().emitters.list.empty());
    scene_control("emitters.enabled", live);
    ImGui::EndDisabled();
}

void more_section(live::LiveSession& live) {
    scene_control("ink.scale", live);
    advised_control("ink.diffusion", live);
    scene_control("diffusion.sweeps", live);
    scene_control("fluid.fade", live);
    scene_control("time.step", live);
    if (!live.scene().obstacles.empty()) scene_control("measure.speed", live);
}

} // namespace whorl::ui
