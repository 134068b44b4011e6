#include "gl/web/page_input.h"

#include <GLFW/glfw3.h>
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <array>
#include <string_view>
#include <utility>

namespace whorl::gl {
namespace {

/// It outlives the window, which is made anew when a lost context is restored.
std::vector<Event> page_events;

emscripten::val input_script() {
    return emscripten::val::module_property("input");
}

/// Returns the code of a key that types nothing, given its `KeyboardEvent.key`, or else 0.
int named_key(std::string_view name) {
    static constexpr auto keys =
        std::to_array<std::pair<std::string_view, int>>({{"Escape", GLFW_KEY_ESCAPE},
                                                         {"Enter", GLFW_KEY_ENTER},
                                                         {"Tab", GLFW_KEY_TAB},
                                                         {"Backspace", GLFW_KEY_BACKSPACE},
                                                         {"Delete", GLFW_KEY_DELETE},
                                                         {"ArrowLeft", GLFW_KEY_LEFT},
                                                         {"ArrowRight", GLFW_KEY_RIGHT},
                                                         {"ArrowUp", GLFW_KEY_UP},
                                                         {"ArrowDown", GLFW_KEY_DOWN},
                                                         {"PageUp", GLFW_KEY_PAGE_UP},
                                                         {"PageDown", GLFW_KEY_PAGE_DOWN},
                                                         {"Home", GLFW_KEY_HOME},
                                                         {"End", GLFW_KEY_END}});
    for (const auto& [word, code] : keys)
        if (word == name) return code;
    for (int number = 1; number <= 12; ++number)
        if (name == "F" + std::to_string(number)) return GLFW_KEY_F1 + number - 1;
    return 0;
}

/// `name` is what the press means in the user's layout, and `position` is where the key is on a US
/// keyboard. As on the desktop, the digit row counts as digits unless it types a bound symbol, and
/// a layout with no Latin letters has those of the US one.
void post_key(const std::string& name, const std::string& position, bool control, bool shift,
              bool repeat) {
    KeyPressed press{named_key(name), control, repeat, shift};
    if (name.size() == 1) {
        const int typed = static_cast<unsigned char>(name.front());
        press.key = typed >= 'a' && typed <= 'z' ? typed - 'a' + GLFW_KEY_A
                    : typed == '+'               ? GLFW_KEY_EQUAL
                                                 : typed;
    }
    const auto us_key = [&]() -> int { return static_cast<unsigned char>(position.back()); };
    if (position.starts_with("Digit"))
        press.symbol = std::exchange(press.key, us_key());
    else if (press.key == 0 && position.starts_with("Key"))
        press.key = us_key();
    if (press.key != 0) post_event(press);
}

void post_touch(double x, double y, int id, int phase, int tip, double pressure) {
    post_event(Touched{
        {x, y}, id, static_cast<Touched::Phase>(phase), static_cast<Touched::Tip>(tip), pressure});
}

} // namespace

void post_event(Event event) {
    page_events.push_back(std::move(event));
}

std::vector<Event> take_page_events(glm::dvec2 size) {
    const auto scale = [&](auto& event) {
        if constexpr (requires { event.at; }) event.at *= size;
    };
    for (Event& event : page_events) std::visit(scale, event);
    return std::exchange(page_events, {});
}

void set_cursor(const std::string& name) {
    input_script().call<void>("setCursor", name);
}

void set_caret(std::optional<glm::dvec2> at) {
    at ? input_script().call<void>("startTyping", at->x, at->y)
       : input_script().call<void>("stopTyping");
}

void copy_to_clipboard(const std::string& text) {
    input_script().call<void>("copy", text);
}

bool toggle_page_full_screen() {
    return input_script().call<bool>("toggleFullScreen");
}

EMSCRIPTEN_BINDINGS(page_input) {
    using emscripten::function;
    function("pointerMoved", +[](double x, double y) { post_event(PointerMoved{{x, y}}); });
    function("pointerLeft", +[] { post_event(PointerLeft{}); });
    function(
        "buttonChanged", +[](double x, double y, int button, bool down) {
            post_event(ButtonChanged{{x, y}, button, down});
        });
    function("touched", &post_touch);
    function(
        "scrolled",
        +[](double x, double y, double notches) { post_event(Scrolled{{x, y}, notches}); });
    function("keyPressed", &post_key);
    function("textTyped", +[](const std::string& text) { post_event(TextTyped{text}); });
}

} // namespace whorl::gl
