#include "ui/actions.h"

#include "scene/preset.h"
#include "ui/depiction.h"
#include "ui/ink_removal.h"
#include "ui/navigation.h"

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

template <Tool tool>
void take(Workbench& bench) {
    auto next = (static_cast<std::size_t>(bench.tools.outline) + 1) % outline_names.size();
    while (is_3d(bench.live.scene()) && !works_in_3d(static_cast<Outline>(next)))
        next = (next + 1) % outline_names.size();
    if (tool == Tool::obstacle && bench.tools.tool == tool && bench.page == Page::tool)
        bench.choose_outline(static_cast<Outline>(next));
    bench.choose_tool(tool);
}

template <int x, int y>
void pan(Workbench& bench) {
    look_toward(bench, {x, y});
}

void next_slice_axis(Workbench& bench) {
    choose_slice_axis(bench, static_cast<render::Axis>((slice_of(bench.look).axis + 1) % 3));
}

void toggle_face_on(Workbench& bench) {
    if (bench.look.view == View::hodge) return bench.tell("The Hodge view is always face on.");
    bench.look.face_on = !bench.look.face_on;
}

template <FileTask task>
void ask(Workbench& bench) {
    bench.requests.task = task;
}

void swap_preset(Workbench& bench) {
    bench.choose_preset(preset_of(bench.live.scene()) == Preset::vivid ? Preset::classic
                                                                       : Preset::vivid);
}

void swap_engine(Workbench& bench) {
    const bool to_gpu = bench.live.scene().engine == Engine::cpu;
    if (bench.set_method({"engine", to_gpu ? "gpu" : "cpu"}))
        bench.tell(to_gpu ? "Engine: GPU" : "Engine: CPU");
}

void swap_side(Workbench& bench) {
    bench.live.edit(other_than(bench.live.edited()));
}

void toggle_race(Workbench& bench) {
    bench.race_shown = !bench.race_shown;
    if (bench.race_shown) bench.live.request({live::Trial::Kind::race, bench.live.edited()});
}

void toggle_controls(Workbench& bench) {
    bench.all_controls = !bench.all_controls || !bench.panel_shown;
    if (!bench.panel_shown) bench.toggle_panel();
}

void resize_brush(Workbench& bench, double factor) {
    bench.paint.size = std::clamp(bench.paint.size * factor, Paint::smallest, Paint::largest);
}

void change_zoom(Workbench& bench, double change) {
    bench.zoom = std::clamp(bench.zoom + change, Workbench::smallest_zoom, Workbench::largest_zoom);
}

constexpr auto action_table = std::to_array<Action>({
    {.heading = "Time",
     .name = "Pause",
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
    {.name = "Back a second",
     .key_name = "Shift+Left",
     .key = GLFW_KEY_LEFT,
     .shift = true,
     .repeats = true,
     .help = "Rewind by a second.",
     .perform = [](Workbench& b) { b.skip(-1); }},
    {.name = "On a second",
     .key_name = "Shift+Right",
     .key = GLFW_KEY_RIGHT,
     .shift = true,
     .repeats = true,
     .help = "After a rewind, go on by a second.",
     .perform = [](Workbench& b) { b.skip(1); }},
    {.name = "To the start",
     .key_name = "Shift+Home",
     .key = GLFW_KEY_HOME,
     .shift = true,
     .help = "Rewind to time zero.",
     .perform = [](Workbench& b) { b.seek(0); }},
    {.name = "To the end",
     .key_name = "End",
     .key = GLFW_KEY_END,
     .help = "Go to the end of the timeline.",
     .perform = [](Workbench& b) { b.seek(b.live.reel().end); }},
    {.name = "Clear",
     .key_name = "C",
     .key = GLFW_KEY_C,
     .help = "Remove the ink. The fluid keeps moving.",
     .perform = [](Workbench& b) { b.live.submit(ClearInk{}); }},
    {.name = "Clear for good",
     .key_name = "Shift+C",
     .key = GLFW_KEY_C,
     .shift = true,
     .help = "Remove the ink, and also the ink that Reset would lay.",
     .perform = [](Workbench& b) { remove_all_ink(b.live); }},
    {.name = "Reset",
     .key_name = "R",
     .key = GLFW_KEY_R,
     .help = "Start again from time zero. Settings and objects stay.",
     .perform = [](Workbench& b) { b.reset(); }},
    {.heading = "Tools",
     .name = "Stir",
     .key_name = "S",
     .key = GLFW_KEY_S,
     .help = "Tool: stir the fluid and lay ink.",
     .perform = take<Tool::stir>},
    {.name = "Lay ink",
     .key_name = "I",
     .key = GLFW_KEY_I,
     .help = "Tool: lay ink, and leave the fluid still.",
     .perform = take<Tool::ink>},
    {.name = "Heat",
     .key_name = "H",
     .key = GLFW_KEY_H,
     .help = "Tool: heat or cool the fluid.",
     .perform = take<Tool::heat>},
    {.name = "Push",
     .key_name = "P",
     .key = GLFW_KEY_P,
     .help = "Tool: push the fluid away, or pull it in.",
     .perform = take<Tool::push>},
    {.name = "Obstacle",
     .key_name = "O",
     .key = GLFW_KEY_O,
     .help = "Tool: draw obstacles. Again, the next shape.",
     .perform = take<Tool::obstacle>},
    {.name = "Select",
     .key_name = "A",
     .key = GLFW_KEY_A,
     .help = "Tool: select, move, turn and resize objects.",
     .perform = take<Tool::select>},
    {.name = "Emitter",
     .key_name = "J",
     .key = GLFW_KEY_J,
     .help = "Tool: place a jet and aim it.",
     .perform = take<Tool::emitter>},
    {.name = "Eraser",
     .key_name = "E",
     .key = GLFW_KEY_E,
     .help = "Tool: rub out ink, heat and obstacles.",
     .perform = take<Tool::eraser>},
    {.name = "Probe",
     .key_name = "Q",
     .key = GLFW_KEY_Q,
     .help = "Tool: plot the flow at a point or along a line.",
     .perform = take<Tool::probe>},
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
    {.name = "Close polygon",
     .key_name = "Enter",
     .key = GLFW_KEY_ENTER,
     .alias = {GLFW_KEY_KP_ENTER},
     .help = "Close the polygon that is being drawn.",
     .perform = [](Workbench& b) { b.editor.close_polygon(b.live, b.tools); }},
    {.name = "Delete",
     .key_name = "Delete",
     .key = GLFW_KEY_DELETE,
     .alias = {GLFW_KEY_BACKSPACE},
     .help = "Delete what is selected, or a polygon's last corner.",
     .perform = [](Workbench& b) { b.editor.remove(b.live, b.tools.tool); }},
    {.name = "Undo",
     .key_name = "Ctrl+Z",
     .key = GLFW_KEY_Z,
     .control = true,
     .repeats = true,
     .help = "Go back to just before the last edit.",
     .perform = [](Workbench& b) { b.travel(Undo{}); }},
    {.name = "Redo",
     .key_name = "Ctrl+Y",
     .key = GLFW_KEY_Y,
     .control = true,
     .alias = {GLFW_KEY_Z, true, true},
     .repeats = true,
     .help = "Take back the last undo. So does Ctrl+Shift+Z.",
     .perform = [](Workbench& b) { b.travel(Redo{}); }},
    {.heading = "Views",
     .name = "Ink",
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
    {.name = "Vorticity",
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
    {.name = "Temperature",
     .key_name = "9",
     .key = GLFW_KEY_9,
     .help = "Show where the fluid is warm and where it is cold.",
     .perform = show<View::temperature>},
    {.name = "Tracers",
     .key_name = "T",
     .key = GLFW_KEY_T,
     .help = "Show or hide tracers that drift over the view.",
     .perform =
         [](Workbench& b) { b.look.tracers = b.look.tracers > 0 ? 0 : render::default_tracers; }},
    {.name = "Streamlines",
     .key_name = "W",
     .key = GLFW_KEY_W,
     .help = "Show or hide the streamlines.",
     .perform = [](Workbench& b) { b.look.streamlines = !b.look.streamlines; }},
    {.name = "Forces",
     .key_name = "K",
     .key = GLFW_KEY_K,
     .help = "Show or hide the drag and lift on the bodies.",
     .perform = [](Workbench& b) { b.instruments.forces = !b.instruments.forces; }},
    {.name = "Charts",
     .key_name = "U",
     .key = GLFW_KEY_U,
     .help = "Show or hide the charts of bodies and probes.",
     .perform = [](Workbench& b) { b.instruments.charts = !b.instruments.charts; }},
    {.heading = "Camera",
     .name = "Zoom in",
     .key_name = "+",
     .key = GLFW_KEY_EQUAL,
     .repeats = true,
     .help = "Look closer.",
     .perform = [](Workbench& b) { magnify(b, 1.25); }},
    {.name = "Zoom out",
     .key_name = "-",
     .key = GLFW_KEY_MINUS,
     .repeats = true,
     .help = "Look from further away.",
     .perform = [](Workbench& b) { magnify(b, 0.8); }},
    {.name = "Whole box",
     .key_name = "0",
     .key = GLFW_KEY_0,
     .alias = {GLFW_KEY_HOME},
     .help = "Show the whole box; in 3D, from the usual side.",
     .perform = reset_view},
    {.name = "Look left",
     .key_name = "Left",
     .key = GLFW_KEY_LEFT,
     .repeats = true,
     .help = "When zoomed in, look further left. In 3D, orbit.",
     .perform = pan<-1, 0>},
    {.name = "Look right",
     .key_name = "Right",
     .key = GLFW_KEY_RIGHT,
     .repeats = true,
     .help = "When zoomed in, look further right. In 3D, orbit.",
     .perform = pan<1, 0>},
    {.name = "Look up",
     .key_name = "Up",
     .key = GLFW_KEY_UP,
     .repeats = true,
     .help = "When zoomed in, look further up. In 3D, orbit.",
     .perform = pan<0, 1>},
    {.name = "Look down",
     .key_name = "Down",
     .key = GLFW_KEY_DOWN,
     .repeats = true,
     .help = "When zoomed in, look further down. In 3D, orbit.",
     .perform = pan<0, -1>},
    {.name = "Slice axis",
     .key_name = "Z",
     .key = GLFW_KEY_Z,
     .axes = 3,
     .help = "In 3D, lay the slice across the next axis.",
     .perform = next_slice_axis},
    {.name = "Slice forward",
     .key_name = "Page Up",
     .key = GLFW_KEY_PAGE_UP,
     .repeats = true,
     .axes = 3,
     .help = "In 3D, move the slice on by a cell.",
     .perform = [](Workbench& b) { move_slice(b, 1); }},
    {.name = "Slice back",
     .key_name = "Page Down",
     .key = GLFW_KEY_PAGE_DOWN,
     .repeats = true,
     .axes = 3,
     .help = "In 3D, move the slice back by a cell.",
     .perform = [](Workbench& b) { move_slice(b, -1); }},
    {.name = "Face on",
     .key_name = "F4",
     .key = GLFW_KEY_F4,
     .axes = 3,
     .help = "In 3D, show the slice face on, or the whole box.",
     .perform = toggle_face_on},
    {.heading = "Files",
     .name = "Gallery",
     .key_name = "Y",
     .key = GLFW_KEY_Y,
     .help = "Open or close the gallery of scenes.",
     .perform = [](Workbench& b) { b.gallery_shown = !b.gallery_shown; }},
    {.name = "Next lesson",
     .key_name = "L",
     .key = GLFW_KEY_L,
     .help = "Open the next lesson.",
     .perform = [](Workbench& b) { b.next_lesson(); }},
    {.name = "File",
     .key_name = "F10",
     .key = GLFW_KEY_F10,
     .help = "Open or close the File menu.",
     .perform = [](Workbench& b) { b.menu_shown = !b.menu_shown; }},
    {.name = "Open",
     .key_name = "Ctrl+O",
     .key = GLFW_KEY_O,
     .control = true,
     .help = "Open a document or a scene.",
     .perform = ask<FileTask::open>},
    {.name = "Save",
     .key_name = "Ctrl+S",
     .key = GLFW_KEY_S,
     .control = true,
     .help = "Save the flow and its recording as a document.",
     .perform = ask<FileTask::save>},
    {.name = "Save as",
     .key_name = "Ctrl+Shift+S",
     .key = GLFW_KEY_S,
     .control = true,
     .shift = true,
     .help = "Save the document under another name.",
     .perform = ask<FileTask::save_as>},
    {.name = "Save scene",
     .key_name = "Ctrl+Shift+T",
     .key = GLFW_KEY_T,
     .control = true,
     .shift = true,
     .help = "Save the set-up as a TOML scene.",
     .perform = ask<FileTask::save_scene>},
    {.name = "Recover",
     .key_name = "Ctrl+R",
     .key = GLFW_KEY_R,
     .control = true,
     .help = "Bring back the last work that was left unsaved.",
     .perform = ask<FileTask::recover>},
    {.name = "Import picture",
     .key_name = "Ctrl+I",
     .key = GLFW_KEY_I,
     .control = true,
     .axes = 2,
     .help = "Bring in a picture as ink, obstacle or background.",
     .perform = ask<FileTask::import_picture>},
    {.name = "Add text",
     .key_name = "Ctrl+T",
     .key = GLFW_KEY_T,
     .control = true,
     .axes = 2,
     .help = "Add text as ink or as an obstacle.",
     .perform = [](Workbench& b) { b.requests.text = true; }},
    {.name = "Export",
     .key_name = "Ctrl+Shift+E",
     .key = GLFW_KEY_E,
     .control = true,
     .shift = true,
     .help = "Export a video, a picture or data.",
     .perform = [](Workbench& b) { b.export_shown = !b.export_shown; }},
    {.name = "Save picture",
     .key_name = "F12",
     .key = GLFW_KEY_F12,
     .help = "Save the canvas as a PNG in your pictures folder.",
     .perform = [](Workbench& b) { b.requests.screenshot = true; }},
    {.name = "Save CSV",
     .key_name = "Ctrl+E",
     .key = GLFW_KEY_E,
     .control = true,
     .help = "Save what the bodies and probes measured, as CSV.",
     .perform = [](Workbench& b) { b.requests.measurements = true; }},
    {.heading = "Methods",
     .name = "Preset",
     .key_name = "V",
     .key = GLFW_KEY_V,
     .help = "Switch between the vivid and the classic methods.",
     .perform = swap_preset},
    {.name = "Engine",
     .key_name = "F2",
     .key = GLFW_KEY_F2,
     .help = "Switch between the CPU and the GPU. The flow carries over.",
     .perform = swap_engine},
    {.name = "Best quality",
     .key_name = "F3",
     .key = GLFW_KEY_F3,
     .help = "Find the finest grids that hold 60 frames a second.",
     .perform = [](Workbench& b) { b.engine.toggle_tuning(b); }},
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
    {.heading = "Window",
     .name = "Panel",
     .key_name = "Tab",
     .key = GLFW_KEY_TAB,
     .help = "Hide or show the panel.",
     .perform = [](Workbench& b) { b.toggle_panel(); }},
    {.name = "All controls",
     .key_name = "F5",
     .key = GLFW_KEY_F5,
     .help = "Show all the controls, or only the main ones.",
     .perform = toggle_controls},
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
    {.name = "Quit",
     .key_name = "Ctrl+Q",
     .key = GLFW_KEY_Q,
     .control = true,
     .help = "Close the window.",
     .perform = [](Workbench& b) { b.requests.quit = true; }},
});

/// The action of `key` with the modifiers of `press`, or null.
const Action* action_for(int key, const gl::KeyPressed& press) {
    const Action* found = nullptr;
    for (const Action& action : action_table)
        for (const Alias& one : {Alias{action.key, action.control, action.shift}, action.alias})
            if (one.key != 0 && one.key == key && one.control == press.control &&
                (one.shift ? press.shift : !found))
                found = &action;
    return found;
}

} // namespace

std::span<const Action> actions() {
    return action_table;
}

const Action& action_named(std::string_view name) {
    for (const Action& action : action_table)
        if (action.name == name) return action;
    throw std::logic_error("no action is named " + std::string(name));
}

std::string_view objection_to(const Action& action, const Workbench& bench) {
    if (action.axes == 0 || action.axes == axes_of(bench.live.scene())) return "";
    return action.axes == 2 ? "Pictures and text are flat, so only a 2D scene takes them."
                            : "Only a 3D scene has a slice. The gallery has some.";
}

void press_key(const gl::KeyPressed& press, Workbench& bench) {
    const Action* found = action_for(press.sign, press);
    if (!found) found = action_for(press.key, press);
    if (!found || (press.repeat && !found->repeats)) return;
    const std::string_view objection = objection_to(*found, bench);
    objection.empty() ? found->perform(bench) : bench.tell(std::string(objection));
}

} // namespace whorl::ui
