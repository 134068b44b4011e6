#pragma once

#include <memory>

struct GLFWmonitor;
struct GLFWwindow;

namespace whorl::gl {

/// Finds the monitor that shows a window on Wayland, which GLFW does not tell. The compositor names
/// it in its feedback on each frame, by the presentation-time protocol. With a compositor that
/// lacks the protocol, the monitor stays unknown.
class WaylandOutput {
public:
    /// Null unless GLFW runs on Wayland. The window must outlive it.
    [[nodiscard]] static std::unique_ptr<WaylandOutput> of(GLFWwindow* window);
    WaylandOutput(const WaylandOutput&) = delete;
    WaylandOutput& operator=(const WaylandOutput&) = delete;
    ~WaylandOutput();

    /// Call it before a swap.
    void ask_with_next_frame();
    /// Takes in the answers that have come with GLFW's events.
    void take_answers();
    /// Waits for the answer on the last frame, or for a quarter of a second, because a window that
    /// is hidden gets none.
    void await_answer();

    /// Whether that monitor is the one in the latest answer.
    [[nodiscard]] bool is(GLFWmonitor* monitor) const;

private:
    struct Connection;

    explicit WaylandOutput(std::unique_ptr<Connection> connection);

    std::unique_ptr<Connection> connection_;
};

} // namespace whorl::gl
