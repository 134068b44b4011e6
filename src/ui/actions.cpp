#include "ui/actions.h"

#include "core/preset.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace whorl::ui {
namespace {

template <View view>
void show(Workbench& bench) {
    bench.look.view = view;
}

void swap_preset(Workbench& bench) {
    bench.choose_preset(preset_of(bench.live.scene()) == Preset::vivid ? Preset::classic
                                                                       : Preset::vivid);
}

void swap_side(Workbench& bench) {
    bench.live.edit(bench.live.edited() == live::Side::a ? live::Side::b : live::Side::a);
}

void toggle_race(Workbench& bench) {
    bench.race_shown = !bench.race_shown;
    if (bench.race_shown) bench.live.request({live::Trial::Kind::race, bench.live.edited()});
}

void resize_brush(Workbench& bench, double factor) {
    bench.paint.size = std::clamp(bench.paint.size * factor, Paint::smallest, Paint::largest);
}

void change_zoom(Workbench& bench, double change) {
    bench.zoom = std::clamp(bench.zoom + change, Workbench::smallest_zoom, Workbench::largest_zoom);
}

constexpr auto table =
    std::to_array<Action>(
        {
            {.name = "Pause",
             .key_name = "Space",
             .key = GLFW_KEY_SPACE,
             .help = "Stop time, or let it run again.",
             .perform = [](Workbench& b) { b.live.paused = !b.live.paused; }},
            {.name = "Step",
             .key_name = ".",
             .key = GLFW_KEY_PERIOD,
             .repeats = true,
             .help = "Pause, and make one step, or finish the one under way.",
             .perform = [](Workbench& b) { b.live.single_step(); }},
            {.name = "Step inside",
             .key_name = "N",
             .key = GLFW_KEY_N,
             .repeats = true,
             .help = "Pause, and do one stage of a step, or one sweep of its solve.",
             .perform = [](Workbench& b) { b.step_inside(live::Stride::sweep); }},
            {.name = "Finish stage",
             .key_name = "F",
             .key = GLFW_KEY_F,
             .repeats = true,
             .help = "Pause, and do one whole stage: all that is left of a solve.",
             .perform = [](Workbench& b) { b.step_inside(live::Stride::stage); }},
            {.name = "Clear",
             .key_name = "C",
             .key = GLFW_KEY_C,
             .help = "Remove the ink. The fluid keeps moving.",
             .perform = [](Workbench& b) { b.live.submit(ClearInk{}); }},
            {.name = "Reset",
             .key_name = "R",
             .key = GLFW_KEY_R,
             .help = "Start again from still fluid. Your settings stay.",
             .perform = [](Workbench& b) { b.live.submit(Reset{}); }},
            {.name = "Ink",
             .key_name = "1",
             .key = GLFW_KEY_1,
             .help = "Show the ink that the fluid carries.",
             .perform = show<View::ink>},
            {.name = "Divergence",
             .key_name = "2",
             .key = GLFW_KEY_2,
             .help = "Show the solver's error: where fluid appears or vanishes.",
             .perform = show<View::divergence>},
            {.name = "Velocity",
             .key_name = "3",
             .key = GLFW_KEY_3,
             .help = "Show speed as colour and direction as arrows.",
             .perform = show<View::velocity>},
            {.name = "Pressure",
             .key_name = "4",
             .key = GLFW_KEY_4,
             .help = "Show the pressure, with its contours.",
             .perform = show<View::pressure>},
            {.name = "Curl",
             .key_name = "5",
             .key = GLFW_KEY_5,
             .help = "Show how fast the fluid spins, and which way.",
             .perform = show<View::curl>},
            {.name = "Residual",
             .key_name = "6",
             .key = GLFW_KEY_6,
             .help = "Show where the pressure equation is left unsolved.",
             .perform = show<View::residual>},
            {.name = "Streaks",
             .key_name = "7",
             .key = GLFW_KEY_7,
             .help = "Show the flow as drifting streaks.",
             .perform = show<View::streaks>},
            {.name = "Hodge",
             .key_name = "8",
             .key = GLFW_KEY_8,
             .help = "Show how the projection splits the velocity in two.",
             .perform = show<View::hodge>},
            {.name = "Preset",
             .key_name = "V",
             .key = GLFW_KEY_V,
             .help = "Switch between the vivid and the classic methods.",
             .perform = swap_preset},
            {.name = "Compare",
             .key_name = "B",
             .key = GLFW_KEY_B,
             .help = "Run two simulations side by side, or keep the edited one.",
             .perform = [](Workbench& b) { b.toggle_comparison(); }},
            {.name = "Other side",
             .key_name = "X",
             .key = GLFW_KEY_X,
             .help = "In a comparison, edit the other side.",
             .perform = swap_side},
            {.name = "Difference",
             .key_name = "D",
             .key = GLFW_KEY_D,
             .help = "In a comparison, show or hide the difference of the sides.",
             .perform = [](Workbench& b) { b.difference_shown = !b.difference_shown; }},
            {.name = "Race",
             .key_name = "G",
             .key = GLFW_KEY_G,
             .help = "Race the pressure solvers on this frame, or close the race.",
             .perform = toggle_race},
            {.name = "Measure viscosity",
             .key_name = "M",
             .key = GLFW_KEY_M,
             .help = "Measure the viscosity that these settings really give.",
             .perform = [](Workbench& b) { b.measure_viscosity(); }},
            {.name = "Next lesson",
             .key_name = "L",
             .key = GLFW_KEY_L,
             .help = "Open the next lesson.",
             .perform = [](Workbench& b) { b.next_lesson(); }},
            {.name = "Smaller brush",
             .key_name = "[",
             .key = GLFW_KEY_LEFT_BRACKET,
             .repeats = true,
             .help = "Make the brush smaller.",
             .perform = [](Workbench& b) { resize_brush(b, 0.8); }},
            {.name = "Larger brush",
             .key_name = "]",
             .key = GLFW_KEY_RIGHT_BRACKET,
             .repeats = true,
             .help = "Make the brush larger.",
             .perform = [](Workbench& b) { resize_brush(b, 1.25); }},
            {.name = "Panel",
             .key_name = "Tab",
             .key = GLFW_KEY_TAB,
             .help = "Hide or show the panel.",
             .perform =
                 [](Workbench& b) {
                     b.panel_shown = !b.panel_shown;
                     b.notice = {b.panel_shown ? "" : "Tab brings the panel back", false, 2};
                 }},
            {.name = "Smaller panel",
             .key_name = "Ctrl+-",
             .key = GLFW_KEY_MINUS,
             .control = true,
             .help = "Make text and controls smaller.",
             .perform = [](Workbench& b) { change_zoom(b, -0.1); }},
            {.name = "Larger panel",
             .key_name = "Ctrl++",
             .key = GLFW_KEY_EQUAL,
             .control = true,
             .help = "Make text and controls larger.",
             .perform = [](Workbench& b) { change_zoom(b, 0.1); }},
            {.name = "Keys",
             .key_name = "F1",
             .key = GLFW_KEY_F1,
             .help = "List every key.",
             .perform = [](Workbench& b) { b.help_shown = !b.help_shown; }},
            {.name = "Full screen",
             .key_name = "F11",
             .key = GLFW_KEY_F11,
             .help = "Fill the screen, or go back to a window.",
             .perform = [](Workbench& b) { b.requests.full_screen = true; }},
            {.name = "Save picture",
             .key_name = "F12",
             .key = GLFW_KEY_F12,
             .help = "Save the canvas as a PNG in your pictures folder.",
             .perform = [](Workbench& b) { b.requests.screenshot = true; }},
            {.name = "Quit",
             .key_name = "Ctrl+Q",
             .key = GLFW_KEY_Q,
             .control = true,
             .help = "Close the window.",
             .perform = [](Workbench& b) { b.requests.quit = true; }},
        });

} // namespace

std::span<const Action> actions() {
    return table;
}

const Action& action_named(std::string_view name) {
    for (const Action& action : table)
        if (action.name == name) return action;
    throw std::logic_error("no action is named " + std::string(name));
}

void press_key(const gl::KeyPressed& press, Workbench& bench) {
    for (const Action& action : table)
        if (action.key == press.key && action.control == press.control &&
            (action.repeats || !press.repeat))
            action.perform(bench);
}

} // namespace whorl::ui
