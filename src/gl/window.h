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

struct GLFWmonitor;
struct GLFWwindow;

namespace whorl::gl {

/// Positions are in window coordinates, from the top left. Buttons and keys are GLFW's.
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
    int key; ///< For a letter or a sign, the one printed on the key in the user's layout.
    bool control;
    bool repeat;
    bool shift = false;
    /// The key of the sign that it types, if it types one. It may take Shift or AltGr, so that on
    /// a German keyboard `key` is 8 when this is the left bracket.
    int sign = 0;
};
struct Scrolled {
    glm::dvec2 at;
    double notches; ///< Positive away from the user.
};
struct FilesDropped {
    std::vector<std::string> paths;
};
/// Anything else that calls for a new frame.
struct WindowChanged {};

using Event = std::variant<PointerMoved, PointerLeft, ButtonChanged, KeyPressed, Scrolled,
                           FilesDropped, WindowChanged>;

/// A window with a current context: OpenGL 4.3 if there is that, and else 3.3.
/// There is one at a time.
class Window {
public:
    /// It stays hidden until `show`. Throws `RunError` with no display or no OpenGL 3.3.
    Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void show(glm::ivec2 size, bool maximise = false);
    void hide();
    /// Grows to the left, then to the right, as far as the monitor has room. A window that is
    /// maximised or fills the screen is left alone.
    void widen(int width);
    void set_title(const std::string& title);
    void toggle_full_screen();
    /// Waits for about one refresh of the monitor at most, even if the window cannot be seen.
    void swap_buffers();

    /// Every event since the last call, in order. If there is none, waits up to `patience` seconds.
    [[nodiscard]] std::vector<Event> take_events(double patience);

    /// Makes the `second_context`, which takes as long as making the window did.
    void prepare_second_context();
    /// One that shares the window's textures, for another thread. It must not be used once the
    /// window has gone. Throws `RunError` if there is none.
    [[nodiscard]] std::shared_ptr<Context> second_context() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
    /// Whether the user has asked to close it since the last call.
    [[nodiscard]] bool take_close_request();
    [[nodiscard]] bool minimised() const { return minimised_; }
    [[nodiscard]] bool maximised() const { return maximised_; }
    /// Its size as a plain window, if that is not the one that `show` or `widen` gave it.
    [[nodiscard]] std::optional<glm::ivec2> chosen_size() const;
    /// In window coordinates, which on some HiDPI systems are larger than pixels.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] glm::ivec2 size_in_pixels() const { return size_in_pixels_; }
    /// Pixels for each window coordinate.
    [[nodiscard]] float density() const;
    /// How much larger than at 96 dots an inch things should be drawn, in window coordinates.
    [[nodiscard]] float content_scale() const { return content_scale_; }
    /// The room for windows on this window's monitor, in window coordinates. On Wayland the monitor
    /// is known only once the window is shown, and until then this is the least room of any.
    [[nodiscard]] glm::ivec2 work_area() const;
    [[nodiscard]] double refresh_rate() const { return refresh_rate_; }

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };
    struct Destroy {
        void operator()(GLFWwindow* window) const;
    };
    struct Placement {
        glm::ivec2 corner;
        glm::ivec2 size;
    };

    /// Null if there is no monitor, or if it is not known.
    [[nodiscard]] GLFWmonitor* monitor() const;
    [[nodiscard]] Placement area_of(GLFWmonitor* monitor) const;
    void listen();
    void press_key(int key, int scancode, int action, int mods);
    void type_character(unsigned character, int mods);
    void measure();
    [[nodiscard]] static glm::dvec2 pointer_in(GLFWwindow* window);
    [[nodiscard]] static Window& owner_of(GLFWwindow* window);
    static void post(GLFWwindow* window, const Event& event);

    Library library_;
    std::unique_ptr<GLFWwindow, Destroy> window_;
    std::unique_ptr<GLFWwindow, Destroy> backstage_; ///< Never shown: it is there for its context.
    std::shared_ptr<Context> second_context_;
    std::unique_ptr<WaylandOutput> wayland_; ///< Null on X11.
    GLFWmonitor* measured_monitor_ = nullptr;
    std::chrono::steady_clock::time_point next_swap_;
    std::vector<Event> events_;
    KeyPressed last_press_{0, false, false};
    std::optional<glm::dvec2> pointer_;
    std::optional<Placement> windowed_; ///< Where to go back to from full screen.
    glm::ivec2 given_size_{0, 0};
    std::string title_;
    glm::ivec2 size_{0, 0};
    glm::ivec2 size_in_pixels_{0, 0};
    float content_scale_ = 1;
    double refresh_rate_ = 60;
    bool minimised_ = false;
    bool maximised_ = false;
};

} // namespace whorl::gl
