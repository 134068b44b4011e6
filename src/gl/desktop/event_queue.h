#pragma once

#include "gl/events.h"

#include <optional>
#include <utility>

struct GLFWwindow;

namespace whorl::gl {

/// Collects what GLFW's callbacks report about one window.
class EventQueue {
public:
    /// The queue must then stay where it is for as long as the window exists.
    void listen_to(GLFWwindow* window);
    template <class Kind>
    void post(Kind event) {
        events_.emplace_back(std::move(event));
    }
    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] std::vector<Event> take() { return std::exchange(events_, {}); }

private:
    void press_key(int key, int scancode, int action, int mods);
    void type_character(unsigned character, int mods);
    [[nodiscard]] glm::dvec2 pointer() const;

    GLFWwindow* window_ = nullptr;
    std::vector<Event> events_;
    KeyPressed last_press_{0, false, false};
    std::optional<glm::dvec2> pointer_;
};

} // namespace whorl::gl
