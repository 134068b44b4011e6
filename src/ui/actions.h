#pragma once

#include "gl/window.h"
#include "ui/workbench.h"

#include <span>
#include <string_view>

namespace whorl::ui {

/// A second key for an action. One that needs Shift goes before the same key without it.
struct Alias {
    int key = 0;
    bool control = false;
    bool shift = false;
};

/// One thing that a key does. Buttons, tooltips and the list of keys are made from these.
struct Action {
    const char* heading = nullptr; ///< Of the group that begins with it.
    const char* name;
    const char* key_name;
    int key; ///< GLFW's code.
    bool control = false;
    bool shift = false; ///< As for an alias.
    Alias alias{};
    bool repeats = false; ///< While the key is held.
    int axes = 0;         ///< If it is only for 2D scenes, or only for 3D ones.
    const char* help;
    void (*perform)(Workbench&);
};

[[nodiscard]] std::span<const Action> actions();
[[nodiscard]] const Action& action_named(std::string_view name);

/// Why it cannot be performed now. Empty if it can.
[[nodiscard]] std::string_view objection_to(const Action& action, const Workbench& bench);

/// Performs the action of the sign that was typed, or else that of the key, if there is one.
void press_key(const gl::KeyPressed& press, Workbench& bench);

} // namespace whorl::ui
