#pragma once

#include "scene/keys/parameter.h"
#include "ui/widgets/numbers.h"
#include "ui/widgets/text.h"

#include <span>
#include <string_view>
#include <vector>

namespace whorl::ui {

inline constexpr float tooltip_delay = 0.35F; ///< Seconds.

/// Explains the last item when the pointer rests on it, until it is used.
void tooltip(std::string_view help, std::string_view footnote = {});

/// A bar that holds its own label and value. A right click opens a box to type any value within
/// the limits. Returns true when the value has changed. A width of 0 is the rest of the line.
bool slider(const ParameterInfo& info, double& value, bool whole = false, float width = 0);

/// A bar with `label` on its left and `value` on its right, which opens a list. If it returns true,
/// add the list's items and call `ImGui::EndCombo`. Both texts are shown as they are.
bool begin_list(const char* id, std::string_view label, std::string_view value, float width,
                bool lit = false);
/// An item of such a list, with a `hint` on its right. Returns true when it is picked.
/// With an `reason` it is greyed out, and its tooltip says that.
bool list_item(int id, std::string_view text, bool picked, std::string_view hint = {},
               std::string_view reason = {});

bool toggle(const ParameterInfo& info, bool& value);

/// A square of the colour, which opens a picker. Returns true when it has changed.
bool color_swatch(Color& color);

/// The width of each of `count` items that share what is left of the line.
[[nodiscard]] float item_width(int count);

/// Widths that fill the line and leave the same room around each label.
[[nodiscard]] std::vector<float> widths_for(std::span<const std::string_view> labels);

/// In this frame, and not by being held.
[[nodiscard]] bool key_pressed(ImGuiKey key);

/// A width of 0 fits the label.
bool button(const char* label, float width, bool lit = false, ImU32 light = colors::accent);
/// A page's name, underlined while it is open.
bool tab(const char* label, float width, bool open);
} // namespace whorl::ui
