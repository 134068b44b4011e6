#include "ui/actions.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace whorl::ui {
namespace {

using render::View;

void resize_brush(Workbench& bench, double factor) {
    bench.paint.size = std::clamp(bench.paint.size * factor, Paint::smallest, Paint::largest);
}

void change_zoom(Workbench& bench, double change) {
    bench.zoom = std::clamp(bench.zoom + change, Workbench::smallest_zoom, Workbench::largest_zoom);
}

constexpr auto table = std::to_array<Action>({
    {.name = "Pause",
     .key_name = "Space",
     .key = GLFW_KEY_SPACE,
     .help = "Stop time, or let it run again.",
     .perform = [](Workbench& b) { b.live.paused = !b.live.paused; }},
    {.name = "Step",
     .key_name = ".",
     .key = GLFW_KEY_PERIOD,
     .repeats = true,
     .help = "Pause, and make one step.",
     .perform = [](Workbench& b) { b.live.single_step(); }},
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
     .perform = [](Workbench& b) { b.look.view = View::ink; }},
    {.name = "Divergence",
     .key_name = "2",
     .key = GLFW_KEY_2,
     .help = "Show the solver's error: where fluid appears or vanishes.",
     .perform = [](Workbench& b) { b.look.view = View::divergence; }},
    {.name = "Velocity",
     .key_name = "3",
     .key = GLFW_KEY_3,
     .help = "Show speed as colour and direction as arrows.",
     .perform = [](Workbench& b) { b.look.view = View::velocity; }},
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
