#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <span>

struct GLFWmonitor;
struct GLFWwindow;

namespace whorl::gl {

/// Whether the GLFW that is running is that version or a later one.
[[nodiscard]] bool has_glfw_3_4();

/// Finds the monitor that shows a window on Wayland. The compositor tells each surface which
/// outputs it is on, but GLFW keeps that to itself. So this adds a subsurface of one clear pixel
/// to the window, and listens to what that is told.
class WaylandOutput {
public:
    /// Null unless GLFW runs on Wayland. The window must outlive it.
    [[nodiscard]] static std::unique_ptr<WaylandOutput> of(GLFWwindow* window);
    WaylandOutput(const WaylandOutput&) = delete;
    WaylandOutput& operator=(const WaylandOutput&) = delete;
    ~WaylandOutput();

    /// Moves the pixel to this point of the window, with the window's next frame.
    void watch(glm::ivec2 point);
    /// Takes in what has come with GLFW's events.
    void take_events();
    /// Waits until the window is on a monitor, but only for a moment, because it may be hidden.
    void await_monitor();

    /// The one of `monitors` that the window has entered last and is still on, or null.
    [[nodiscard]] GLFWmonitor* monitor(std::span<GLFWmonitor* const> monitors) const;
    /// Whether that monitor is turned on its side, which GLFW's sizes leave out. With a GLFW older
    /// than 3.4 that is not known, and this is false.
    [[nodiscard]] bool is_turned() const;

private:
    struct Connection;

    explicit WaylandOutput(std::unique_ptr<Connection> connection);

    std::unique_ptr<Connection> connection_;
};

} // namespace whorl::gl
