#include "scene/carried_scalars.h"
#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"
#include "ui/panels/sections.h"
#include "ui/state/wind_tunnel.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

namespace whorl::ui {
namespace {

/// Draws a switch and a slider for ink fading. Switching it on restores the last rate above zero.
void fading_control(live::LiveSession& live, PanelState& panels) {
    const ParameterInfo& info = find_parameter<Scene>("ink.fade");
    const double rate = live.scene().ink.fade;
    bool on = rate > 0;
    if (on) panels.last_ink_fade = rate;
    if (toggle("##fading", on, "Switch ink fading on or off.", info.key))
        live.submit(Set{std::string(info.key), on ? panels.last_ink_fade : 0.0});
    ImGui::SameLine();
    scene_control(info.key, live);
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

void reynolds_control(live::LiveSession& live, const Measurements& measurements, bool buttons) {
    const double product =
        measurements.charts.speed_times_length(live.scene(), live.snapshot().readouts);
    if (product == 0) return;
    double number = product / live.scene().fluid.viscosity;
    bool changed =
        slider({"Reynolds number",
                "The stream's speed times the body's size, over the kinematic viscosity, which "
                "this slider sets. In open flow, a cylinder sheds vortices above about 47."},
               number, {"", {0.01, 1e9}}, {10, 5000, 1});
    if (buttons) {
        constexpr std::array common{20, 40, 100, 200, 1000};
        RowLayout row(static_cast<int>(common.size()));
        for (const int value : common)
            if (button(fmt::format("{}", value).c_str(), row.next(),
                       std::abs(number / value - 1) < 1e-3, colors::fill))
                number = value, changed = true;
    }
    if (changed)
        set_viscosity(
            live, std::min(product / number, find_parameter<Scene>("fluid.viscosity").limits.max));
}

void solver_sliders(live::LiveSession& live, const Measurements& measurements) {
    if (live.scene().liquid.enabled) return liquid_section(live);
    const bool to_tolerance = solves_to_tolerance(pressure_solver_of(live.scene()));
    to_tolerance ? tolerance_control(live) : control_with_warnings("pressure.sweeps", live);
    control_with_warnings("fluid.viscosity", live);
    reynolds_control(live, measurements);
    control_with_warnings("fluid.vorticity", live);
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
    scene_control(live.scene().liquid.enabled ? "liquid.enabled" : "ink.scale", live);
    control_with_warnings("ink.diffusion", live);
    scene_control("diffusion.sweeps", live);
    scene_control("fluid.fade", live);
    scene_control("time.step", live);
    if (!live.scene().obstacles.empty()) scene_control("measure.speed", live);
    scene_control("measure.from", live);
}

} // namespace whorl::ui
