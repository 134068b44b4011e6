#include "gl/desktop/event_queue.h"

#include <GLFW/glfw3.h>

#include <string_view>

namespace whorl::gl {
namespace {

/// Returns the key code of a punctuation character, or 0 for any other. GLFW's codes for those are
/// their ASCII codes, and plus shares its key with the equals sign.
int symbol_key(unsigned character) {
    constexpr std::string_view symbols = R"(!"#$%&'()*,-./:;<=>?@[\]^_`{|}~)";
    if (character == '+') return GLFW_KEY_EQUAL;
    const bool is_symbol =
        character < 128 && symbols.find(static_cast<char>(character)) != std::string_view::npos;
    return is_symbol ? static_cast<int>(character) : 0;
}

/// Maps GLFW's key, which is a position on a US keyboard, to the one printed there in the user's
/// layout. The digit row is not mapped, because many layouts need Shift for its digits.
int printed_key(int key, int scancode) {
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return key - GLFW_KEY_KP_0 + GLFW_KEY_0;
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return key;
    const char* const name = glfwGetKeyName(key, scancode);
    if (!name || name[0] == '\0' || name[1] != '\0') return key;
    if (name[0] >= 'a' && name[0] <= 'z') return name[0] - 'a' + GLFW_KEY_A;
    return name[0] == '+' ? GLFW_KEY_EQUAL : name[0];
}

EventQueue& owner_of(GLFWwindow* window) {
    return *static_cast<EventQueue*>(glfwGetWindowUserPointer(window));
}

} // namespace

void EventQueue::listen_to(GLFWwindow* window) {
    window_ = window;
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        owner_of(w).pointer_ = {x, y};
        owner_of(w).post(PointerMoved{{x, y}});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        entered == GLFW_TRUE ? owner_of(w).post(WindowChanged{}) : owner_of(w).post(PointerLeft{});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int /*mods*/) {
        owner_of(w).post(ButtonChanged{owner_of(w).pointer(), button, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double /*sideways*/, double notches) {
        owner_of(w).post(Scrolled{owner_of(w).pointer(), notches});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int mods) {
        owner_of(w).press_key(key, scancode, action, mods);
    });
    // GLFW's plain character callback is not called while Ctrl is held.
    glfwSetCharModsCallback(window, [](GLFWwindow* w, unsigned character, int mods) {
        owner_of(w).type_character(character, mods);
    });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        owner_of(w).post(FilesDropped{{paths, paths + count}});
    });
    const auto changed = [](GLFWwindow* w, auto... /*details*/) {
        owner_of(w).post(WindowChanged{});
    };
    glfwSetWindowRefreshCallback(window, changed);
    glfwSetFramebufferSizeCallback(window, changed);
    glfwSetWindowContentScaleCallback(window, changed);
    glfwSetWindowFocusCallback(window, changed);
    glfwSetWindowIconifyCallback(window, changed);
    glfwSetWindowMaximizeCallback(window, changed);
    glfwSetWindowSizeCallback(window, changed);
    glfwSetWindowPosCallback(window, changed); // The window may be on another monitor.
}

void EventQueue::press_key(int key, int scancode, int action, int mods) {
    if (action == GLFW_RELEASE || (mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
        post(WindowChanged{});
        return;
    }
    last_press_ = {printed_key(key, scancode), (mods & GLFW_MOD_CONTROL) != 0,
                   action == GLFW_REPEAT, (mods & GLFW_MOD_SHIFT) != 0};
    post(last_press_);
}

// A character event directly follows its key event, unless an input method has delayed it.
void EventQueue::type_character(unsigned character, int mods) {
    const int symbol = symbol_key(character);
    if (symbol == 0 || (mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    KeyPressed* const press = events_.empty() ? nullptr : std::get_if<KeyPressed>(&events_.back());
    if (press && press->symbol == 0)
        press->symbol = symbol;
    else if (symbol != last_press_.key)
        post(KeyPressed{symbol, (mods & GLFW_MOD_CONTROL) != 0, false});
}

// GLFW's query gives the present position, which may be ahead of the queued events. So the position
// from the last motion event is preferred.
glm::dvec2 EventQueue::pointer() const {
    glm::dvec2 now{0, 0};
    glfwGetCursorPos(window_, &now.x, &now.y);
    return pointer_.value_or(now);
}

} // namespace whorl::gl
