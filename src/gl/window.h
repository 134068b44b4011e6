#pragma once

#include "gl/context.h"
#include "gl/events.h"

#include <glm/vec2.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace whorl::gl {

/// The window, with a current context. On a desktop it is GLFW's, with OpenGL 4.3 if available, or
/// else 3.3. In the browser it is the page's canvas, with WebGL 2, and the page decides its size.
/// It queues input as `Event`s. Only one may exist at a time.
class Window {
public:
    /// The window is hidden until `show`. Throws `RunError` if there is no display or no OpenGL.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void show(glm::ivec2 size, bool maximise = false);
    void hide();
    /// Widens the window to the left, then to the right, as far as the monitor has room. It does
    /// nothing if the window is maximised or full screen.
    void widen(int width);
    void set_title(const std::string& title);
    /// Returns false if the system does not allow it, as an iPhone's browser does not.
    bool toggle_full_screen();
    /// Shows the frame. It blocks for at most about one refresh, even if the window is hidden.
    void swap_buffers();

    /// Returns the events since the last call, in order. Waits up to `timeout` seconds for one.
    [[nodiscard]] std::vector<Event> take_events(double timeout);

    /// Creates the `second_context`, which is as slow as creating the window.
    void prepare_second_context();
    /// Returns a context for another thread, which shares the window's textures and must not be
    /// used after the window is destroyed. Throws `RunError` if there is none.
    [[nodiscard]] std::shared_ptr<Context> second_context() const;
    /// Whether the user has asked to close it since the last call.
    [[nodiscard]] bool take_close_request();
    /// In the browser, whether the context is lost or the canvas has no size.
    [[nodiscard]] bool minimised() const { return metrics_.minimised; }
    [[nodiscard]] bool maximised() const { return metrics_.maximised; }
    /// Returns the windowed size if the user has changed it from what `show` or `widen` set.
    [[nodiscard]] std::optional<glm::ivec2> chosen_size() const;
    /// The size in window coordinates, which on some HiDPI systems are larger than pixels.
    [[nodiscard]] glm::ivec2 size() const { return metrics_.size; }
    [[nodiscard]] glm::ivec2 size_in_pixels() const { return metrics_.size_in_pixels; }
    /// Pixels per window coordinate.
    [[nodiscard]] float pixel_ratio() const {
        return static_cast<float>(std::max(size_in_pixels().x, 1)) /
               static_cast<float>(std::max(size().x, 1));
    }
    /// The factor by which to enlarge the interface from 96 dpi, in window coordinates.
    [[nodiscard]] float content_scale() const { return metrics_.content_scale; }
    /// The size of the work area of this window's monitor, in window coordinates. On Wayland the
    /// monitor is unknown until the window is shown, and this is then the smallest of any monitor.
    [[nodiscard]] glm::ivec2 work_area() const;
    [[nodiscard]] double refresh_rate() const { return metrics_.refresh_rate; }
    /// Whether the main pointing device is a finger, as on a phone or a tablet.
    [[nodiscard]] bool coarse_pointer() const { return metrics_.coarse_pointer; }

private:
    struct Metrics {
        glm::ivec2 size{0, 0};
        glm::ivec2 size_in_pixels{0, 0};
        float content_scale = 1;
        double refresh_rate = 60;
        bool minimised = false;
        bool maximised = false;
        bool coarse_pointer = false;

        bool operator==(const Metrics&) const = default;
    };
    /// Each kind of system defines it, in its own folder.
    struct System;

    void update_metrics();

    std::unique_ptr<System> system_;
    Metrics metrics_;
};

} // namespace whorl::gl
