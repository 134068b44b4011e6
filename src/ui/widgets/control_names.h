#pragma once

#include "render/canvas.h"

#include <span>
#include <string>
#include <string_view>

namespace whorl::ui {

/// A control of the latest frame. Tests find controls by their names.
struct NamedControl {
    std::string name;
    render::Rect area; ///< In window coordinates. A panel may have scrolled it out of view.
};

/// Names the last item. Of an ImGui label, it takes the text before "##", or else that after it.
void name_control(std::string_view label);
void name_control(std::string_view label, const render::Rect& area);

[[nodiscard]] std::span<const NamedControl> named_controls();

} // namespace whorl::ui
