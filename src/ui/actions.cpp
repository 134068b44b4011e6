#include "ui/actions.h"

#include "os/browser.h"
#include "render/flow.h"
#include "scene/dimensions.h"
#include "scene/method_choice.h"
#include "ui/state/liquid_edits.h"
#include "ui/workspace.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>

namespace whorl::ui {
namespace {

/// A browser keeps some keys for itself, so there an action has another, or none.
Shortcut keys(const char* on_desktop, const char* in_browser) {
    return os::in_browser ? in_browser : on_desktop;
}

template <View view>
void show(Workspace& w) {
    w.view.look.view = view;
}

/// Picks a tool. Picking the obstacle tool again goes to its next shape.
template <Tool tool>
void choose(Workspace& w) {
    auto next = (static_cast<std::size_t>(w.tools.options.shape) + 1) % shape_names.size();
    while (is_3d(w.live.scene()) && !works_in_3d(static_cast<ObstacleShape>(next)))
        next = (next + 1) % shape_names.size();
    if (tool == Tool::obstacle && w.tools.options.tool == tool && w.panels.page == Page::tool)
        w.tools.choose_shape(static_cast<ObstacleShape>(next));
    w.tools.choose_tool(tool);
}

template <int x, int y>
void pan(Workspace& w) {
    w.view.pan({x, y});
}

template <int degrees>
void tilt(Workspace& w) {
    tilt_box(w.live, tilt_of(w.live.scene()) + degrees);
}

template <live::StepUnit unit>
void step_by(Workspace& w) {
    w.view.stepping_by_stage = true;
    w.live.single_step(unit);
}

void measure_viscosity(Workspace& w) {
    w.panels.all_controls = true;
    w.panels.page = Page::lab;
    w.panels.drawer = Drawer::controls;
    w.measurements.measure_viscosity();
}

void next_slice_axis(Workspace& w) {
    w.tools.editor.cancel();
    w.view.choose_slice_axis(
        static_cast<render::Axis>((render::slice_of(w.view.look).axis + 1) % 3));
}

void toggle_face_on(Workspace& w) {
    if (w.view.look.view == View::hodge)
        return w.notifications.show("The Hodge view is always face on.");
    w.view.look.face_on = !w.view.look.face_on;
}

template <FileAction action>
void ask(Workspace& w) {
    w.requests.file_action = action;
}

void switch_preset(Workspace& w) {
    w.method.choose_preset(preset_of(w.live.scene()) == Preset::vivid ? Preset::classic
                                                                      : Preset::vivid);
}

void switch_style(Workspace& w) {
    const bool to_dye = w.live.scene().show.style == Style::glow;
    for (const live::Side side : w.live.sides())
        w.live.submit(Set{"show.style", to_dye ? "dye" : "glow"}, side);
    w.view.set_view(View::ink);
}

void switch_engine(Workspace& w) {
    const bool to_gpu = w.live.scene().engine == Engine::cpu;
    if (w.method.set({"engine", to_gpu ? "gpu" : "cpu"}))
        w.notifications.show(to_gpu ? "Engine: GPU" : "Engine: CPU");
}

void switch_side(Workspace& w) {
    w.live.edit(other_than(w.live.edited()));
}

void toggle_race(Workspace& w) {
    w.panels.race_shown = !w.panels.race_shown;
    if (w.panels.race_shown) w.live.request({live::Experiment::Kind::race, w.live.edited()});
}

/// Shows a view of the statistics. They start now, unless the scene gathers them.
template <View view>
void show_statistics(Workspace& w) {
    for (const live::Side side : w.live.sides())
        if (!w.live.scene(side).measure.from)
            w.live.submit(Set{"measure.from", w.live.snapshot().readouts.time}, side);
    show<view>(w);
}

void restart_averages(Workspace& w) {
    for (const live::Side side : w.live.sides())
        w.live.submit(Set{"measure.from", w.live.snapshot().readouts.time}, side);
    w.notifications.show("The means and the RMS values start again from now.");
}

void open_wind_tunnel(Workspace& w) {
    if (const auto index = w.documents.find_scene("wind-tunnel")) w.documents.play_scene(*index);
    w.panels.page = Page::tunnel;
}

void toggle_study(Workspace& w) {
    w.panels.study_shown = !w.panels.study_shown;
    if (w.panels.study_shown) w.study.suggest();
}

void toggle_spectrum(Workspace& w) {
    ChartSettings& charts = w.measurements.charts;
    charts.spectrum = !charts.spectrum;
    if (charts.spectrum)
        charts.shown = true, charts.first_chart = w.measurements.body_chart_count();
}

void toggle_charts(Workspace& w) {
    w.measurements.charts.shown = !w.measurements.charts.shown;
    w.measurements.charts.floating_corner.reset();
}

void toggle_controls(Workspace& w) {
    w.panels.all_controls = !w.panels.all_controls || !w.panels.panel_shown;
    w.panels.drawer = Drawer::controls;
    if (!w.panels.panel_shown) w.panels.toggle_panel(w.notifications);
}

void resize_brush(Workspace& w, double factor) {
    w.tools.brush.size =
        std::clamp(w.tools.brush.size * factor, BrushSettings::min_size, BrushSettings::max_size);
}

void resize_panel(Workspace& w, double change) {
    w.panels.scale =
        std::clamp(w.panels.scale + change, PanelState::min_scale, PanelState::max_scale);
}

const std::vector<ActionGroup> action_table{
    {"Time",
     {{"Pause", "Space", "Pause or resume the simulation.",
       [](Workspace& w) { w.live.paused = !w.live.paused; }},
      {"Step", ".", "Pause, and run one time step or finish the current one.",
       [](Workspace& w) { w.live.single_step(); }, Action::repeats},
      {"Next stage", "N", "Pause, and run one stage of a step, or one pressure iteration.",
       step_by<live::StepUnit::sweep>, Action::repeats},
      {"Finish stage", "F", "Pause, and run a whole stage, with all its pressure iterations.",
       step_by<live::StepUnit::stage>, Action::repeats},
      {"Back 1 second", "Shift+Left", "Rewind by one second.", [](Workspace& w) { w.skip(-1); },
       Action::repeats},
      {"Forward 1 second", "Shift+Right", "After a rewind, go forward by one second.",
       [](Workspace& w) { w.skip(1); }, Action::repeats},
      {"Go to the start", "Shift+Home", "Rewind to time zero.", [](Workspace& w) { w.seek(0); }},
      {"Go to the end", "End", "Go to the end of the timeline.",
       [](Workspace& w) { w.seek(w.live.recording().end); }},
      {"Clear", "C", "Remove the ink, or a liquid. Any other fluid keeps moving.",
       [](Workspace& w) {
           w.live.scene().liquid.enabled ? drain_all(w.live) : w.live.submit(ClearInk{});
       }},
      {"Clear permanently", "Shift+C", "Remove the ink, and the initial ink that Reset restores.",
       [](Workspace& w) { remove_all_ink(w.live); }},
      {"Reset", "R", "Start again from time zero. Settings and objects stay.",
       [](Workspace& w) { w.documents.reset(); }}}},
    {"Tools",
     {{"Stir", "S", "Stir the fluid and add ink.", choose<Tool::stir>},
      {"Add ink", "I", "Add ink without stirring the fluid.", choose<Tool::ink>},
      {"Heat", "H", "Heat or cool the fluid.", choose<Tool::heat>},
      {"Fuel", "Shift+H", "Lay fuel, or with the right button light it.", choose<Tool::fuel>},
      {"Push", "P", "Push the fluid away, or pull it in.", choose<Tool::push>},
      {"Water", "Shift+Q", "Pour water, which turns the scene into a tank.", choose<Tool::water>},
      {"Tap", "Shift+E", "Place a tap of water, or with the right button a drain.",
       choose<Tool::tap>},
      {"Obstacle", "O", "Draw obstacles. Pick it again for the next shape.",
       choose<Tool::obstacle>},
      {"Drop", "Shift+D", "Drop a heavy body, or with the right button a light one.",
       choose<Tool::drop>},
      {"Joint", "Shift+J", "Pin a body, or tie it with a rope, a spring or a hinge.",
       choose<Tool::joint>},
      {"Select", "A", "Select, move, rotate and resize objects.", choose<Tool::select>},
      {"Emitter", "J", "Place an emitter, which blows ink into the fluid.", choose<Tool::emitter>},
      {"Eraser", "E", "Erase ink, heat, fuel and obstacles.", choose<Tool::eraser>},
      {"Probe", "Q", "Place a probe, which plots the flow at a point or along a line.",
       choose<Tool::probe>},
      {"Tilt left", "Ctrl+Left", "Tilt the box to the left, by turning gravity.", tilt<5>,
       Action::repeats | Action::only_liquid},
      {"Tilt right", "Ctrl+Right", "Tilt the box to the right, by turning gravity.", tilt<-5>,
       Action::repeats | Action::only_liquid},
      {"Smaller brush", "[", "Make the brush smaller.", [](Workspace& w) { resize_brush(w, 0.8); },
       Action::repeats},
      {"Larger brush", "]", "Make the brush larger.", [](Workspace& w) { resize_brush(w, 1.25); },
       Action::repeats},
      {"Close polygon", "Enter", "Close the polygon that is being drawn.",
       [](Workspace& w) { w.tools.editor.close_polygon(w.live, w.tools.options); }, 0,
       "Keypad Enter"},
      {"Delete", "Delete", "Delete what is selected, or a polygon's last corner.",
       [](Workspace& w) { w.tools.editor.remove(w.live, w.tools.options.tool); }, 0, "Backspace"},
      {"Duplicate", "Ctrl+D", "Add a copy of the selected obstacle beside it.",
       [](Workspace& w) { w.tools.duplicate(); }},
      {"Free or fix", "Shift+F", "Make the selected obstacle heavy, then light, then fixed again.",
       [](Workspace& w) { w.tools.next_weight(); }},
      {"Undo", "Ctrl+Z", "Take back the last edit.",
       [](Workspace& w) { w.documents.undo(Direction::undo); }, Action::repeats},
      {"Redo", "Ctrl+Y", "Make the undone edit again. Ctrl+Shift+Z does this too.",
       [](Workspace& w) { w.documents.undo(Direction::redo); }, Action::repeats, "Ctrl+Shift+Z"}}},
    {"Views",
     {{"Ink", "1", "Show the ink that the fluid carries.", show<View::ink>},
      {"Divergence", "2", "Show the divergence: where solver error makes or loses fluid.",
       show<View::divergence>},
      {"Velocity", "3", "Show speed as colour and direction as arrows.", show<View::velocity>},
      {"Pressure", "4", "Show the pressure, with its contours.", show<View::pressure>},
      {"Vorticity", "5", "Show the vorticity: how fast the fluid spins, and which way.",
       show<View::curl>},
      {"Residual", "6", "Show the residual: the error left in the pressure's Poisson equation.",
       show<View::residual>},
      {"Streaks", "7", "Show the flow as drifting streaks.", show<View::streaks>},
      {"Hodge", "8", "Show the Hodge decomposition: the velocity's gradient part, and the rest.",
       show<View::hodge>},
      {"Temperature", "9", "Show where the fluid is warm and where it is cold.",
       show<View::temperature>},
      {"Mean flow", "Shift+M", "Show the velocity's mean in time.", show_statistics<View::mean>},
      {"Fluctuations", "Shift+U", "Show the RMS of the velocity about its mean in time.",
       show_statistics<View::rms>},
      {"Particles", "Shift+N", "Show the particles that carry a liquid.", show<View::particles>,
       Action::only_liquid},
      {"Glow or dye", "Shift+I", "Draw the ink as light, or as dye that absorbs light.",
       switch_style},
      {"Tracers", "T", "Show or hide tracers that drift over the view.",
       [](Workspace& w) {
           w.view.look.tracers = w.view.look.tracers > 0 ? 0 : render::default_tracers;
       }},
      {"Streamlines", "W", "Show or hide the streamlines.",
       [](Workspace& w) { w.view.look.streamlines = !w.view.look.streamlines; }},
      {"Forces", "K", "Show or hide the forces and torques on the bodies, and their motion.",
       [](Workspace& w) { w.measurements.charts.forces = !w.measurements.charts.forces; }},
      {"Charts", "U", "Show or hide the charts of bodies and probes.", toggle_charts}}},
    {"Camera",
     {{"Zoom in", "+", "Magnify the picture.", [](Workspace& w) { w.view.magnify(1.25); },
       Action::repeats},
      {"Zoom out", "-", "Shrink the picture.", [](Workspace& w) { w.view.magnify(0.8); },
       Action::repeats},
      {"Reset camera", "0", "Show the whole box, in 3D from the default angle.",
       [](Workspace& w) { w.view.reset_camera(); }, 0, "Home"},
      {"Pan left", "Left", "When zoomed in, pan left. In 3D, orbit.", pan<-1, 0>, Action::repeats},
      {"Pan right", "Right", "When zoomed in, pan right. In 3D, orbit.", pan<1, 0>,
       Action::repeats},
      {"Pan up", "Up", "When zoomed in, pan up. In 3D, orbit.", pan<0, 1>, Action::repeats},
      {"Pan down", "Down", "When zoomed in, pan down. In 3D, orbit.", pan<0, -1>, Action::repeats},
      {"Slice axis", "Z", "In 3D, cut the slice across the next axis.", next_slice_axis,
       Action::only_3d},
      {"Slice forward", "Page Up", "In 3D, move the slice forward by a cell.",
       [](Workspace& w) { w.view.move_slice(1); }, Action::repeats | Action::only_3d},
      {"Slice back", "Page Down", "In 3D, move the slice back by a cell.",
       [](Workspace& w) { w.view.move_slice(-1); }, Action::repeats | Action::only_3d},
      {"Face on", "F4", "In 3D, show the slice face on, or the whole box.", toggle_face_on,
       Action::only_3d}}},
    {"Files",
     {{"Gallery", "Y", "Open or close the gallery of scenes.",
       [](Workspace& w) { w.panels.gallery_shown = !w.panels.gallery_shown; }},
      {"Wind tunnel", "Shift+W", "Start a wind tunnel, to measure the drag and lift of a shape.",
       open_wind_tunnel},
      {"Next lesson", "L", "Open the next lesson.",
       [](Workspace& w) { w.documents.next_lesson(); }},
      {"File", "F10", "Open or close the File menu.",
       [](Workspace& w) { w.panels.menu_shown = !w.panels.menu_shown; }},
      {"Open", "Ctrl+O", "Open a document or a scene.", ask<FileAction::open>},
      {"Save", "Ctrl+S", "Save the flow and its recording as a document.", ask<FileAction::save>},
      {"Save as", "Ctrl+Shift+S", "Save the document under another name.", ask<FileAction::save_as>,
       Action::only_desktop},
      {"Save scene", keys("Ctrl+Shift+T", ""), "Save the set-up as a TOML scene.",
       ask<FileAction::save_scene>},
      {"Share", "Shift+S", "Copy a link that opens this scene.",
       [](Workspace& w) { w.requests.share = true; }, Action::only_browser},
      {"Recover", keys("Ctrl+R", "Shift+R"), "Recover the most recent unsaved work.",
       ask<FileAction::recover>},
      {"Import picture", "Ctrl+I", "Import a picture as ink, obstacle or background.",
       ask<FileAction::import_picture>, Action::only_2d},
      {"Import shape", "Shift+O", "Import an airfoil's .dat file, or an STL mesh.",
       ask<FileAction::import_shape>},
      {"Add text", keys("Ctrl+T", "Shift+T"), "Add text as ink or as an obstacle.",
       [](Workspace& w) { w.requests.text = true; }, Action::only_2d},
      {"Export", "Ctrl+Shift+E", "Export a video, a picture or data.",
       [](Workspace& w) { w.panels.export_shown = !w.panels.export_shown; }},
      {"Save picture", keys("F12", "Shift+P"),
       os::in_browser ? "Download the canvas as a PNG."
                      : "Save the canvas as a PNG in your pictures folder.",
       [](Workspace& w) { w.requests.screenshot = true; }},
      {"Save CSV", "Ctrl+E", "Save what the bodies and probes measured, as CSV.",
       [](Workspace& w) { w.requests.measurements = true; }}}},
    {"Methods",
     {{"Switch preset", "V", "Switch between the Classic and Vivid presets.", switch_preset},
      {"Switch engine", "F2", "Switch between the CPU and the GPU. The flow is kept.",
       switch_engine, Action::only_desktop},
      {"Best quality", "F3", "Find the finest grids that run at 60 frames a second.",
       [](Workspace& w) { w.engine.toggle_search(); }},
      {"Compare", "B", "Compare two settings side by side, or end that and keep the edited side.",
       [](Workspace& w) { w.live.toggle_comparison(); }},
      {"Edit other side", "X", "In a comparison, edit the other side.", switch_side},
      {"Difference", "D", "In a comparison, show or hide the difference of the sides.",
       [](Workspace& w) { w.view.difference_shown = !w.view.difference_shown; }},
      {"Race the solvers", "G", "Time all pressure solvers on this step's Poisson equation.",
       toggle_race},
      {"Study", "Shift+G", "Sweep a key or refine the grid, and plot the results.", toggle_study},
      {"Spectrum", "Shift+K", "Show or hide the chart of the kinetic energy spectrum.",
       toggle_spectrum},
      {"Restart averages", "Shift+A", "Gather the means and the RMS values from now on.",
       restart_averages},
      {"Measure viscosity", "M", "Measure the effective viscosity, numerical dissipation included.",
       measure_viscosity}}},
    {"Window",
     {{"Panel", "Tab", "Hide or show the panel.",
       [](Workspace& w) { w.panels.toggle_panel(w.notifications); }},
      {"All controls", keys("F5", "F8"), "Show all the controls, or only the main ones.",
       toggle_controls},
      {"Smaller panel", keys("Ctrl+-", ""), "Make text and controls smaller.",
       [](Workspace& w) { resize_panel(w, -0.1); }},
      {"Larger panel", keys("Ctrl++", ""), "Make text and controls larger.",
       [](Workspace& w) { resize_panel(w, 0.1); }},
      {"Keys", "F1", "List every key.",
       [](Workspace& w) { w.panels.help_shown = !w.panels.help_shown; }},
      {"Full screen", "F11", "Enter or leave full screen.",
       [](Workspace& w) { w.requests.full_screen = true; }},
      {"Licences", "", "Show the licences of the libraries that Whorl uses.",
       [](Workspace& w) { w.requests.licences = true; }, Action::only_browser},
      {"Quit", "Ctrl+Q", "Close the window.", [](Workspace& w) { w.requests.quit = true; },
       Action::only_desktop}}},
};

/// Returns the action for a key with the modifiers of `press`, or null. A shortcut without Shift
/// also matches while Shift is held, unless another shortcut needs Shift.
const Action* action_for(int key, const gl::KeyPressed& press) {
    const Action* found = nullptr;
    // A browser explains the keys of the desktop's actions.
    for (const ActionGroup& group : os::in_browser ? std::span(action_table) : action_groups())
        for (const Action& action : group.actions)
            for (const Shortcut& one : {action.shortcut, action.alias})
                if (one.key != 0 && one.key == key && one.control == press.control &&
                    (one.shift ? press.shift : !found))
                    found = &action;
    return found;
}

} // namespace

Shortcut::Shortcut(const char* text) : name(text) {
    static constexpr auto named_keys =
        std::to_array<std::pair<std::string_view, int>>({{"+", GLFW_KEY_EQUAL},
                                                         {"Space", GLFW_KEY_SPACE},
                                                         {"Tab", GLFW_KEY_TAB},
                                                         {"Enter", GLFW_KEY_ENTER},
                                                         {"Keypad Enter", GLFW_KEY_KP_ENTER},
                                                         {"Delete", GLFW_KEY_DELETE},
                                                         {"Backspace", GLFW_KEY_BACKSPACE},
                                                         {"Left", GLFW_KEY_LEFT},
                                                         {"Right", GLFW_KEY_RIGHT},
                                                         {"Up", GLFW_KEY_UP},
                                                         {"Down", GLFW_KEY_DOWN},
                                                         {"Home", GLFW_KEY_HOME},
                                                         {"End", GLFW_KEY_END},
                                                         {"Page Up", GLFW_KEY_PAGE_UP},
                                                         {"Page Down", GLFW_KEY_PAGE_DOWN}});
    std::string_view rest = text;
    const auto strip = [&](std::string_view prefix) {
        const bool found = rest.starts_with(prefix);
        if (found) rest.remove_prefix(prefix.size());
        return found;
    };
    control = strip("Ctrl+");
    shift = strip("Shift+");
    // The GLFW code of a letter, a digit or a punctuation key is its ASCII character.
    key = rest.size() > 1 && strip("F") ? GLFW_KEY_F1 + std::stoi(std::string(rest)) - 1
                                        : *rest.data();
    for (const auto& [word, code] : named_keys)
        if (word == rest) key = code;
}

std::span<const ActionGroup> action_groups() {
    static const std::vector<ActionGroup> offered = [] {
        std::vector<ActionGroup> groups = action_table;
        for (ActionGroup& group : groups) std::erase_if(group.actions, std::not_fn(is_offered));
        return groups;
    }();
    return offered;
}

bool is_offered(const Action& action) {
    return !action.has(os::in_browser ? Action::only_desktop : Action::only_browser);
}

const Action& action_named(std::string_view name) {
    for (const ActionGroup& group : action_table)
        for (const Action& action : group.actions)
            if (action.name == name) return action;
    throw std::logic_error("no action is named " + std::string(name));
}

std::string_view why_unavailable(const Action& action, const Scene& scene) {
    // A desktop's scene may ask for the GPU, and must be able to leave that engine's restrictions.
    if (os::in_browser && action.perform == switch_engine)
        return scene.engine == Engine::gpu ? ""
                                           : "The GPU engine needs Whorl on a desktop. In a "
                                             "browser, the CPU runs the flow.";
    if (!is_offered(action)) return "Only Whorl on a desktop has this command.";
    if (action.has(Action::only_liquid) && !scene.liquid.enabled)
        return "This needs a liquid. Pour some with the Water tool.";
    if (action.perform == switch_preset && scene.liquid.enabled)
        return "A liquid has only one method.";
    if (!action.has(is_3d(scene) ? Action::only_2d : Action::only_3d)) return "";
    return is_3d(scene) ? "Pictures and text can be added only to a 2D scene."
                        : "Only a 3D scene has a slice. Open one from the gallery.";
}

void press_key(const gl::KeyPressed& press, Workspace& workspace) {
    const Action* found = action_for(press.symbol, press);
    if (!found) found = action_for(press.key, press);
    if (!found || (press.repeat && !found->has(Action::repeats))) return;
    const std::string_view reason = why_unavailable(*found, workspace.live.scene());
    reason.empty() ? found->perform(workspace) : workspace.notifications.show(std::string(reason));
}

} // namespace whorl::ui
