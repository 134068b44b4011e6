#pragma once

#include "ui/actions.h"
#include "ui/icons.h"

#include <string>
#include <string_view>

namespace whorl::ui {

/// Buttons that perform the action of their name, and tell of its key.

void action_button(std::string_view name, Workbench& bench, float width, bool lit = false,
                   const char* label = nullptr);

/// Each of these two returns the pen for its icon, which the first has before its label.
Pen pictured_button(const char* name, Workbench& bench, float width, std::string_view label,
                    bool lit = false);
Pen icon_button(const char* name, Workbench& bench, ImVec2 size, bool usable = true,
                bool lit = false, const std::string& footnote = "");

} // namespace whorl::ui
