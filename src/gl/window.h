#pragma once

#include "gl/context.h"
#include "gl/wayland.h"

#include <glm/vec2.hpp>

#include <chrono>
#include <memory>
#include <optional>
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
struct KeyPressed {
    int key; ///< For a letter or a symbol, the one printed on the key in the user's layout.
    bool control;
    bool repeat;
    bool shift = false;
    /// The key code of the symbol that the press types, or 0. It may differ from `key`: on a German
    /// keyboard, AltGr+8 types the left bracket.
    int symbol = 0;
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

using Event = std::variant<PointerMoved, PointerLeft, ButtonChanged, KeyPressed, Scrolled,
                           FilesDropped, WindowChanged>;

/// The GLFW window, with a current context: OpenGL 4.3 if available, or else 3.3. It queues input
/// as `Event`s and hides the differences between X11 and Wayland. Only one may exist at a time.
class Window {
public:
    /// The window is hidden until `show`. Throws `RunError` if there is no display or OpenGL 3.3.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void show(glm::ivec2 size, bool maximise = false);
    void hide();
    /// Widens the window to the left, then to the right, as far as the monitor has room. It does
    /// nothing if the window is maximised or full screen.
    void widen(int width);
    void set_title(const std::string& title);
    void toggle_full_screen();
    /// Shows the frame. It blocks for at most about one refresh, even if the window is hidden.
    void swap_buffers();

    /// Returns the events since the last call, in order. Waits up to `timeout` seconds for one.
    [[nodiscard]] std::vector<Event> take_events(double timeout);

    /// Creates the `second_context`, which is as slow as creating the window.
    void prepare_second_context();
    /// Returns a context for another thread, which shares the window's textures and must not be
    /// used after the window is destroyed. Throws `RunError` if there is none.
    [[nodiscard]] std::shared_ptr<Context> second_context() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
    /// Whether the user has asked to close it since the last call.
    [[nodiscard]] bool take_close_request();
    [[nodiscard]] bool minimised() const { return minimised_; }
    [[nodiscard]] bool maximised() const { return maximised_; }
    /// Returns the windowed size if the user has changed it from what `show` or `widen` set.
    [[nodiscard]] std::optional<glm::ivec2> chosen_size() const;
    /// The size in window coordinates, which on some HiDPI systems are larger than pixels.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::ivec2 size_in_pixels() const { return size_in_pixels_; }
    /// Pixels per window coordinate.
    [[nodiscard]] float pixel_ratio() const;
    /// The factor by which to enlarge the interface from 96 dpi, in window coordinates.
    [[nodiscard]] float content_scale() const { return content_scale_; }
    /// The size of the work area of this window's monitor, in window coordinates. On Wayland the
    /// monitor is unknown until the window is shown, and this is then the smallest of any monitor.
    [[nodiscard]] glm::ivec2 work_area() const;
    [[nodiscard]] double refresh_rate() const { return refresh_rate_; }

private:
    using OwnedWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;
    struct Placement {
        glm::ivec2 corner;
        glm::ivec2 size;
    };

    /// Returns the window's monitor, or null if that is not known.
    [[nodiscard]] GLFWmonitor* monitor() const;
    [[nodiscard]] Placement area_of(GLFWmonitor* monitor) const;
    void set_callbacks();
    template <class Kind>
    void post(Kind event) {
        events_.emplace_back(std::move(event));
    }
    void press_key(int key, int scancode, int action, int mods);
    void type_character(unsigned character, int mods);
    void update_metrics();
    [[nodiscard]] glm::dvec2 pointer() const;

    std::shared_ptr<void> glfw_; ///< Terminates GLFW, after all the other members are destroyed.
    OwnedWindow window_;
    OwnedWindow hidden_window_; ///< It exists only for its context.
    std::shared_ptr<Context> second_context_;
    std::unique_ptr<WaylandOutput> wayland_; ///< Null on X11.
    GLFWmonitor* last_monitor_ = nullptr;
    std::chrono::steady_clock::time_point next_swap_;
    std::vector<Event> events_;
    KeyPressed last_press_{0, false, false};
    std::optional<glm::dvec2> pointer_;
    std::optional<Placement> windowed_; ///< The placement to restore after full screen.
    glm::ivec2 requested_size_{0, 0};
    std::string title_;
    glm::ivec2 size_{0, 0};
    glm::ivec2 size_in_pixels_{0, 0};
    float content_scale_ = 1;
    double refresh_rate_ = 60;
    bool minimised_ = false;
    bool maximised_ = false;
};

} // namespace whorl::gl
