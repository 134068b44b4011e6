#include "ui/panels/cards.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <array>

namespace whorl::ui {
namespace {

constexpr auto gestures = std::to_array<ControlText>(
    {{"On the flow",
      "Each finger stirs with a colour of its own. A pen's pressure sets the brush's "
      "size, and its other end erases."},
     {"Zooming", "Pick the Select tool, and pinch or drag with two fingers. In 3D, two fingers "
                 "orbit and zoom with any tool."},
     {"On a control", "Hold a control to have it explained. Hold a slider to type a value."}});

/// Draws a button for each action that works in the scene, and returns the one that is pressed.
const Action* action_buttons(const ActionGroup& group, const Scene& scene) {
    const Action* pressed = nullptr;
    ImGui::Dummy({0, points(4)});
    write(group.heading, colors::muted, Font::small);
    RowLayout row(std::max(static_cast<int>(item_width(1) / points(140)), 1));
    for (const Action& action : group.actions) {
        if (!why_unavailable(action, scene).empty() || &action == &action_named("Keys")) continue;
        if (button(action.name, row.next())) pressed = &action;
        tooltip(action.help);
    }
    return pressed;
}

} // namespace

void draw_touch_help(const Scene& scene, PanelState& panels, ActionRunner actions) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 size(std::min(display.x - points(16), points(640)), display.y - points(16));
    ImGui::SetNextWindowPos({display.x / 2, points(8)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({size.x, 0}, size);
    const Action* pressed = nullptr;
    draw_menu("Help", panels.help_shown, [&] {
        if (closable_heading("Gestures and commands")) panels.help_shown = false;
        for (const ControlText& gesture : gestures) {
            write(gesture.label, colors::bright, Font::small);
            write_wrapped(gesture.help);
        }
        for (const ActionGroup& group : action_groups())
            if (const Action* const one = action_buttons(group, scene)) pressed = one;
        if (pressed) panels.help_shown = false;
    });
    if (pressed) actions.perform(*pressed);
}

} // namespace whorl::ui
