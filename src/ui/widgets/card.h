#pragma once

#include "base/function_ref.h"
#include "render/canvas.h"
#include "ui/widgets/colors.h"

namespace whorl::ui {

using render::Rect;

/// A window as tall as its contents, at the share `down` of the way from the top of `room` to its
/// bottom. Returns what it covers.
Rect draw_card(const char* name, const Rect& room, float down, float max_width,
               FunctionRef<void()> contents);

/// The same, as a square-cornered bar from side to side.
Rect draw_banner(const char* name, const Rect& room, float down, FunctionRef<void()> contents);

/// Begins a square-cornered window that fills `area`. End it with `ImGui::End`. Only one that
/// `scrolls` does so.
void begin_bar(const char* name, const Rect& area, colors::Rgba color, Vec2 padding,
               bool scrolls = false);

/// Puts the next item on the same line, with `width` left for it at the line's end.
void same_line_from_right(float width);

/// Draws a menu that is open while `shown` is set, and clears that when the menu closes. Set its
/// position and size first. `was_shown` is the caller's to keep from frame to frame.
void draw_menu(const char* name, bool& shown, bool& was_shown, FunctionRef<void()> contents);

} // namespace whorl::ui
