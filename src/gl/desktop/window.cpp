#include "gl/window.h"

#include "gl/desktop/event_queue.h"
#include "gl/wayland.h"
#include "whorl/error.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <span>
#include <thread>
#include <utility>

namespace whorl::gl {
namespace {

[[noreturn]] void fail_to_open(std::string_view reason) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    throw RunError(fmt::format("cannot open a window: {} ({}); `whorl run` simulates without one",
                               reason, detail ? detail : "no reason given"));
}

std::span<GLFWmonitor* const> all_monitors() {
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    return {monitors, static_cast<std::size_t>(count)};
}

/// Returns the monitor that holds the window's centre, or else the primary one, if any.
GLFWmonitor* monitor_under(GLFWwindow* window) {
    glm::ivec2 corner;
    glm::ivec2 size;
    glfwGetWindowPos(window, &corner.x, &corner.y);
    glfwGetWindowSize(window, &size.x, &size.y);
    const glm::ivec2 centre = corner + size / 2;
    for (GLFWmonitor* monitor : all_monitors()) {
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &size.x, &size.y);
        if (all(greaterThanEqual(centre, corner)) && all(lessThan(centre, corner + size)))
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

std::shared_ptr<Context> context_of(GLFWwindow* window) {
    return std::make_shared<Context>([window, before = window](bool on) mutable {
        if (on) before = glfwGetCurrentContext();
        glfwMakeContextCurrent(on ? window : before);
    });
}

} // namespace

/// GLFW's window. It hides the differences between X11 and Wayland.
struct Window::System {
    using OwnedWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;
    struct Placement {
        glm::ivec2 corner;
        glm::ivec2 size;
    };

    [[nodiscard]] GLFWwindow* handle() const { return window.get(); }
    /// Returns the window's monitor, or null if that is not known.
    [[nodiscard]] GLFWmonitor* monitor() const;
    [[nodiscard]] Placement area_of(GLFWmonitor* monitor, float pixel_ratio) const;
    void move_into_work_area() const;

    /// Terminates GLFW, after all the other members are destroyed.
    std::shared_ptr<void> glfw{nullptr, [](void*) { glfwTerminate(); }};
    EventQueue events;
    OwnedWindow window{nullptr, glfwDestroyWindow};
    OwnedWindow hidden_window{nullptr, glfwDestroyWindow}; ///< It exists only for its context.
    std::shared_ptr<Context> second_context;
    std::unique_ptr<WaylandOutput> wayland; ///< Null on X11.
    GLFWmonitor* last_monitor = nullptr;
    std::chrono::steady_clock::time_point next_swap;
    std::optional<Placement> windowed; ///< The placement to restore after full screen.
    glm::ivec2 requested_size{0, 0};
    std::string title;
};

// On Wayland, a window cannot find out its position.
GLFWmonitor* Window::System::monitor() const {
    if (!wayland) return monitor_under(window.get());
    const std::span<GLFWmonitor* const> monitors = all_monitors();
    return monitors.size() == 1 ? monitors.front() : wayland->monitor(monitors);
}

Window::System::Placement Window::System::area_of(GLFWmonitor* monitor, float pixel_ratio) const {
    Placement area{};
    glfwGetMonitorWorkarea(monitor, &area.corner.x, &area.corner.y, &area.size.x, &area.size.y);
    if (!wayland) return area;
    // On Wayland GLFW gives pixels. It rounds a monitor's scale up, while the window's is exact.
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const bool is_own = monitor == wayland->monitor(all_monitors());
    if (is_own && wayland->is_rotated()) std::swap(area.size.x, area.size.y);
    if (is_own && std::ceil(pixel_ratio - 0.01F) == scale) scale = pixel_ratio;
    area.size = glm::vec2(area.size) / std::max(scale, 1.0F);
    return area;
}

// Windows places new windows in a cascade, so that a tall one may reach under the task bar.
void Window::System::move_into_work_area() const {
    GLFWmonitor* const own = monitor();
    if (!own) return;
    const Placement area = area_of(own, 1);
    Placement now{};
    glfwGetWindowPos(handle(), &now.corner.x, &now.corner.y);
    glfwGetWindowSize(handle(), &now.size.x, &now.size.y);
    const glm::ivec2 last = glm::max(area.corner + area.size - now.size, area.corner);
    const glm::ivec2 inside = glm::min(now.corner, last);
    if (inside != now.corner) glfwSetWindowPos(handle(), inside.x, inside.y);
}

Window::Window() : system_(std::make_unique<System>()) {
#ifdef GLFW_PLATFORM_X11
    // GLFW 3.4 tries Wayland first even if no compositor is named, and libwayland prints an error.
    if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() != GLFW_TRUE) fail_to_open("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Whorl");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "whorl");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "whorl");
#endif
    for (const int major : {4, 3}) { // Some drivers give exactly the requested version.
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        system_->window.reset(glfwCreateWindow(640, 480, "Whorl", nullptr, nullptr));
        if (system_->window) break;
    }
    if (!system_->window) fail_to_open("the graphics driver has no OpenGL 3.3");

    glfwMakeContextCurrent(system_->handle());
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        fail_to_open("the graphics driver has no OpenGL 3.3");
    system_->wayland = WaylandOutput::of(system_->handle());
    // On Wayland, vsync waits for a frame callback, which a hidden window never gets. Frames cannot
    // tear there, so `swap_buffers` paces itself by the clock instead.
    glfwSwapInterval(system_->wayland ? 0 : 1);
    system_->events.listen_to(system_->handle());
    update_metrics();
}

Window::~Window() = default;

void Window::show(glm::ivec2 size, bool maximise) {
    // A Wayland compositor positions a window only when it appears, so hide a visible one first.
    // GLFW before 3.4 cannot reliably show it again.
    if (system_->wayland && system_->requested_size.x > 0 && has_glfw_3_4())
        glfwHideWindow(system_->handle());
    system_->requested_size = size;
    glfwSetWindowSize(system_->handle(), size.x, size.y);
    if (!system_->wayland) system_->move_into_work_area();
    if (maximise) glfwMaximizeWindow(system_->handle());
    glfwShowWindow(system_->handle());
    // Mesa takes the new size only at a swap, and would crop the first frame to the old one.
    glClear(GL_COLOR_BUFFER_BIT);
    swap_buffers();
    if (system_->wayland) system_->wayland->await_monitor(), glfwPollEvents();
    update_metrics();
}

void Window::hide() {
    if (system_->windowed) toggle_full_screen();
    glfwHideWindow(system_->handle());
}

void Window::prepare_second_context() {
    if (system_->hidden_window) return;
    // The main window's hints still apply.
    system_->hidden_window.reset(glfwCreateWindow(1, 1, "", nullptr, system_->handle()));
    if (system_->hidden_window) system_->second_context = context_of(system_->hidden_window.get());
}

std::shared_ptr<Context> Window::second_context() const {
    if (!system_->second_context)
        throw RunError("the graphics driver gives no second OpenGL context");
    return system_->second_context;
}

void Window::widen(int width) {
    using Placement = System::Placement;
    if (system_->windowed || maximised()) return;
    GLFWmonitor* const own = system_->monitor();
    const Placement area =
        own ? system_->area_of(own, pixel_ratio()) : Placement{{0, 0}, work_area()};
    Placement now{{0, 0}, size()};
    glfwGetWindowPos(system_->handle(), &now.corner.x, &now.corner.y);
    width = std::min(width, area.size.x);
    if (width <= now.size.x) return;
    if (now.size == system_->requested_size) system_->requested_size.x = width;
    glfwSetWindowMonitor(system_->handle(), nullptr,
                         std::max(now.corner.x + now.size.x - width, area.corner.x), now.corner.y,
                         width, now.size.y, GLFW_DONT_CARE);
    update_metrics();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(system_->title, title) != title)
        glfwSetWindowTitle(system_->handle(), title.c_str());
}

bool Window::toggle_full_screen() {
    if (const auto back = std::exchange(system_->windowed, std::nullopt)) {
        glfwSetWindowMonitor(system_->handle(), nullptr, back->corner.x, back->corner.y,
                             back->size.x, back->size.y, GLFW_DONT_CARE);
    } else if (GLFWmonitor* const own =
                   system_->monitor() ? system_->monitor() : glfwGetPrimaryMonitor()) {
        system_->windowed = {{0, 0}, size()};
        glfwGetWindowPos(system_->handle(), &system_->windowed->corner.x,
                         &system_->windowed->corner.y);
        const GLFWvidmode* const mode = glfwGetVideoMode(own);
        glfwSetWindowMonitor(system_->handle(), own, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
    update_metrics();
    return true;
}

void Window::swap_buffers() {
    if (system_->wayland) {
        using Clock = std::chrono::steady_clock;
        std::this_thread::sleep_until(system_->next_swap);
        const auto period = std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(1 / metrics_.refresh_rate));
        system_->next_swap = std::max(system_->next_swap + period, Clock::now());
    }
    glfwSwapBuffers(system_->handle());
}

std::vector<Event> Window::take_events(double timeout) {
    glfwPollEvents();
    if (system_->events.empty() && timeout > 0) glfwWaitEventsTimeout(timeout);
    if (system_->wayland) {
        system_->wayland->take_events();
        if (system_->monitor() != system_->last_monitor) system_->events.post(WindowChanged{});
    }
    std::vector<Event> events = system_->events.take();
    const auto changes = [](const Event& event) {
        return std::holds_alternative<WindowChanged>(event);
    };
    if (std::ranges::any_of(events, changes)) update_metrics();
    return events;
}

bool Window::take_close_request() {
    const bool asked = glfwWindowShouldClose(system_->handle()) == GLFW_TRUE;
    glfwSetWindowShouldClose(system_->handle(), GLFW_FALSE);
    return asked;
}

std::optional<glm::ivec2> Window::chosen_size() const {
    const glm::ivec2 plain = system_->windowed ? system_->windowed->size : size();
    if (plain == system_->requested_size || maximised() || minimised()) return std::nullopt;
    return plain;
}

glm::ivec2 Window::work_area() const {
    if (GLFWmonitor* const own = system_->monitor())
        return system_->area_of(own, pixel_ratio()).size;
    std::optional<glm::ivec2> smallest;
    for (GLFWmonitor* one : all_monitors())
        smallest = glm::min(system_->area_of(one, pixel_ratio()).size,
                            smallest.value_or(system_->area_of(one, pixel_ratio()).size));
    return smallest.value_or(glm::ivec2(1280, 720));
}

// On X11 each query is a round trip to the server, so the results are cached until a change.
void Window::update_metrics() {
    glfwGetWindowSize(system_->handle(), &metrics_.size.x, &metrics_.size.y);
    glfwGetFramebufferSize(system_->handle(), &metrics_.size_in_pixels.x,
                           &metrics_.size_in_pixels.y);
    const glm::ivec2 smallest = glm::min(metrics_.size, metrics_.size_in_pixels);
    metrics_.minimised = glfwGetWindowAttrib(system_->handle(), GLFW_ICONIFIED) == GLFW_TRUE ||
                         smallest.x < 1 || smallest.y < 1;
    metrics_.maximised = glfwGetWindowAttrib(system_->handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
    if (system_->wayland) system_->wayland->move_to(metrics_.size / 2);
    system_->last_monitor = system_->monitor();
    const GLFWvidmode* const mode =
        system_->last_monitor ? glfwGetVideoMode(system_->last_monitor) : nullptr;
    metrics_.refresh_rate = mode && mode->refreshRate >= 24 ? mode->refreshRate : 60;
    float scale = 1;
    glfwGetWindowContentScale(system_->handle(), &scale, nullptr);
    metrics_.content_scale =
        system_->wayland ? 1 : scale / pixel_ratio(); // Wayland scales coordinates itself.
    // On Wayland, a window learns its own scale only once it is shown.
    if (system_->wayland && mode)
        glfwGetMonitorContentScale(system_->last_monitor, &scale, nullptr);
    // A 4K monitor at 96 dpi usually means that scaling was never configured.
    if (scale == 1 && mode && std::min(mode->width, mode->height) >= 2000)
        metrics_.content_scale *= 1.5F;
}

} // namespace whorl::gl
