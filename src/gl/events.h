#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace whorl::gl {

// Input events. Positions are in window coordinates from the top left, and the codes of buttons
// and keys are GLFW's.
struct PointerMoved {
    glm::dvec2 at;
};
struct PointerLeft {};
struct ButtonChanged {
    glm::dvec2 at;
    int button;
    bool down;
};
/// A finger or a pen is on the screen. Several may be at once, and each keeps its `id` until it is
/// lifted. A pen that only hovers sends `PointerMoved`.
struct Touched {
    enum class Phase { down, moved, up, cancelled };
    enum class Tip { finger, pen, eraser };

    glm::dvec2 at;
    int id;
    Phase phase;
    Tip tip = Tip::finger;
    double pressure = 0.5; ///< From 0 to 1. It is a half if the device does not measure it.
};
struct KeyPressed {
    int key; ///< For a letter or a symbol, the one printed on the key in the user's layout.
    bool control;
    bool repeat;
    bool shift = false;
    /// The key code of the symbol that the press types, or 0. It may differ from `key`: on a German
    /// keyboard, AltGr+8 types the left bracket.
    int symbol = 0;
};
/// Text for a text box. Only the browser sends it, as ImGui reads a desktop's keyboard itself.
struct TextTyped {
    std::string text;
};
struct Scrolled {
    glm::dvec2 at;
    double notches; ///< Positive away from the user.
};
struct FilesDropped {
    std::vector<std::string> paths;
};
/// Any other event that calls for a new frame.
struct WindowChanged {};

using Event = std::variant<PointerMoved, PointerLeft, ButtonChanged, Touched, KeyPressed, TextTyped,
                           Scrolled, FilesDropped, WindowChanged>;

[[nodiscard]] inline bool was_pressed(int key, std::span<const Event> events) {
    return std::ranges::any_of(events, [&](const Event& event) {
        const auto* press = std::get_if<KeyPressed>(&event);
        return press && press->key == key;
    });
}

} // namespace whorl::gl
