#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <span>

struct GLFWmonitor;
struct GLFWwindow;

namespace whorl::gl {

/// Whether the GLFW that is loaded at run time is version 3.4 or later.
[[nodiscard]] bool has_glfw_3_4();

/// Finds the monitor that shows a window on Wayland. The compositor tells each surface which
/// outputs it is on, but GLFW does not expose that. So this class adds a subsurface of one
/// transparent pixel to the window, and listens to that surface's events.
class WaylandOutput {
public:
    /// Returns null unless GLFW runs on Wayland. The window must outlive the result.
    [[nodiscard]] static std::unique_ptr<WaylandOutput> of(GLFWwindow* window);
    virtual ~WaylandOutput() = default;

    /// Moves the pixel to this point of the window, from the window's next frame on.
    virtual void move_to(glm::ivec2 point) = 0;
    /// Handles the Wayland events that GLFW's last poll has queued for this object.
    virtual void take_events() = 0;
    /// Waits until the window is on a monitor, but at most 0.3 s, because it may be hidden.
    virtual void await_monitor() = 0;

    /// Returns the one of `monitors` that the window entered last and is still on, or null.
    [[nodiscard]] virtual GLFWmonitor* monitor(std::span<GLFWmonitor* const> monitors) const = 0;
    /// Whether that monitor is rotated by 90° or 270°, which GLFW's sizes ignore. It is always
    /// false before GLFW 3.4.
    [[nodiscard]] virtual bool is_rotated() const = 0;
};

} // namespace whorl::gl
