#pragma once

#include "gl/window.h"
#include "whorl/scene.h"

#include <span>
#include <string_view>
#include <vector>

namespace whorl::ui {

class Workspace;

/// A key with its modifiers, parsed from the name that the user sees, such as "Ctrl+Shift+S".
struct Shortcut {
    Shortcut(const char* text = "");

    const char* name;
    int key; ///< The GLFW key code, or 0 for no key.
    bool control;
    bool shift;
};

/// A named command with a shortcut. Buttons, tooltips and the list of keys are made from these.
struct Action {
    enum Flag : unsigned {
        repeats = 1,
        only_2d = 2,
        only_3d = 4,
        only_desktop = 8,
        only_browser = 16,
        only_liquid = 32
    };

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }

    const char* name;
    Shortcut shortcut;
    const char* help;
    void (*perform)(Workspace&);
    unsigned flags = 0;
    Shortcut alias{}; ///< A second shortcut, which the list of keys leaves out.
};

struct ActionGroup {
    const char* heading;
    std::vector<Action> actions;
};

/// Lists the actions that this system offers. `action_named` finds the others too.
[[nodiscard]] std::span<const ActionGroup> action_groups();
[[nodiscard]] const Action& action_named(std::string_view name);

[[nodiscard]] bool is_offered(const Action& action);
/// Says why an action cannot be performed on that scene, or on this system. It is empty if the
/// action can.
[[nodiscard]] std::string_view why_unavailable(const Action& action, const Scene& scene);

/// Performs the action that is bound to the typed character, or else to the physical key.
void press_key(const gl::KeyPressed& press, Workspace& workspace);

/// Lets a button perform an action, without giving its panel the whole workspace.
class ActionRunner {
public:
    explicit ActionRunner(Workspace& workspace) : workspace_(workspace) {}

    void perform(const Action& action) const { action.perform(workspace_); }

private:
    Workspace& workspace_;
};

} // namespace whorl::ui
