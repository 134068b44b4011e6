#pragma once

#include "ui/actions.h"
#include "ui/widgets/icons.h"

#include <string>
#include <string_view>

namespace whorl::ui {

/// Draws a button that performs the named action. Its tooltip gives the help and the key.
void action_button(std::string_view name, ActionRunner actions, float width,
                   bool highlighted = false, const char* label = nullptr);

/// These are action buttons with an icon. They return a painter with which the caller draws it.
IconPainter labelled_icon_button(const char* name, ActionRunner actions, float width,
                                 std::string_view label, bool highlighted = false);
IconPainter icon_button(const char* name, ActionRunner actions, ImVec2 size, bool usable = true,
                        bool highlighted = false, const std::string& footnote = "");

} // namespace whorl::ui
