#pragma once

#include "gl/events.h"

#include <optional>
#include <string>

/// The browser window's link to bindings/web/input.js, which reports the page's events and serves
/// the requests below. On the page's side, positions are fractions of the canvas's size.
namespace whorl::gl {

/// Adds an event to those that the window returns next.
void post_event(Event event);
/// Returns the events since the last call, with their positions scaled to a canvas of `size`.
[[nodiscard]] std::vector<Event> take_page_events(glm::dvec2 size);

/// `name` is a value of the CSS property `cursor`.
void set_cursor(const std::string& name);
/// Says where the caret of the active text box is, if there is one. A phone shows its keyboard
/// meanwhile.
void set_caret(std::optional<glm::dvec2> at);
void copy_to_clipboard(const std::string& text);
/// Returns false if the browser does not allow it.
bool toggle_page_full_screen();

} // namespace whorl::gl
