#pragma once

#include "base/function_ref.h"
#include "render/canvas.h"
#include "ui/widgets/colors.h"

namespace whorl::ui {

using render::Rect;

/// Draws a floating window that is as tall as its contents, and returns the area that it covers.
/// `anchor` positions it in `room`, from 0 at the top to 1 at the bottom.
Rect draw_card(const char* name, const Rect& room, float anchor, float max_width,
               FunctionRef<void()> contents);

/// Draws a card that spans the width of `room` and has square corners.
Rect draw_banner(const char* name, const Rect& room, float anchor, FunctionRef<void()> contents);

/// Begins a window with square corners that fills `area`. End it with `ImGui::End`.
void begin_bar(const char* name, const Rect& area, colors::Rgba color, Vec2 padding,
               bool scrolls = false);

/// Puts the next item on the same line, with `width` left for it at the line's end.
void same_line_from_right(float width);

/// Draws a popup menu while `shown` is set, and clears that when the user closes the menu. Set its
/// position and size first.
void draw_menu(const char* name, bool& shown, FunctionRef<void()> contents);

} // namespace whorl::ui
