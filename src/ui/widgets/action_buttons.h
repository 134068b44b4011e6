#pragma once

#include "ui/actions.h"
#include "ui/widgets/icons.h"

#include <string>
#include <string_view>

namespace whorl::ui {

/// These two name an action's key, alone or as a tooltip's footnote. They are empty if it has none,
/// or the user has no keys.
[[nodiscard]] std::string_view key_name(const Action& action);
[[nodiscard]] std::string key_note(const Action& action);

/// Draws a button that performs the named action. Its tooltip gives the help and the key.
void action_button(std::string_view name, ActionRunner actions, float width,
                   bool highlighted = false, const char* label = nullptr);

/// These are action buttons with an icon. They return a painter with which the caller draws it.
IconPainter labelled_icon_button(const char* name, ActionRunner actions, float width,
                                 std::string_view label, bool highlighted = false);
IconPainter icon_button(const char* name, ActionRunner actions, ImVec2 size, bool usable = true,
                        bool highlighted = false, const std::string& footnote = "");

/// Draws a button with no label and no background. Returns true when it is clicked.
bool blank_button(const char* name, ImVec2 size, bool highlighted = false);
/// Returns a painter for an icon in the middle of the last item.
[[nodiscard]] IconPainter painter_for_item(bool usable = true);
/// Writes a caption under an icon, and returns a painter for the icon above it.
IconPainter captioned(IconPainter pen, std::string_view caption, ImU32 color = colors::text);

} // namespace whorl::ui
