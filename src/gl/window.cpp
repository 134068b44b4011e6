#include "gl/window.h"

#include "whorl/error.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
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

std::shared_ptr<Context> context_of(GLFWwindow* window) {
    return std::make_shared<Context>([window, before = window](bool on) mutable {
        if (on) before = glfwGetCurrentContext();
        glfwMakeContextCurrent(on ? window : before);
    });
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Window()
    : glfw_(nullptr, [](void*) { glfwTerminate(); }), window_(nullptr, glfwDestroyWindow),
      hidden_window_(nullptr, glfwDestroyWindow) {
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
        window_.reset(glfwCreateWindow(640, 480, "Whorl", nullptr, nullptr));
        if (window_) break;
    }
    if (!window_) fail_to_open("the graphics driver has no OpenGL 3.3");

    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        fail_to_open("the graphics driver has no OpenGL 3.3");
    wayland_ = WaylandOutput::of(handle());
    // On Wayland, vsync waits for a frame callback, which a hidden window never gets. Frames cannot
    // tear there, so `swap_buffers` paces itself by the clock instead.
    glfwSwapInterval(wayland_ ? 0 : 1);
    set_callbacks();
    update_metrics();
}

void Window::show(glm::ivec2 size, bool maximise) {
    // A Wayland compositor positions a window only when it appears, so hide a visible one first.
    // GLFW before 3.4 cannot reliably show it again.
    if (wayland_ && requested_size_.x > 0 && has_glfw_3_4()) glfwHideWindow(handle());
    requested_size_ = size;
    glfwSetWindowSize(handle(), size.x, size.y);
    if (maximise) glfwMaximizeWindow(handle());
    glfwShowWindow(handle());
    // Mesa takes the new size only at a swap, and would crop the first frame to the old one.
    glClear(GL_COLOR_BUFFER_BIT);
    swap_buffers();
    if (wayland_) wayland_->await_monitor(), glfwPollEvents();
    update_metrics();
}

void Window::hide() {
    if (windowed_) toggle_full_screen();
    glfwHideWindow(handle());
}

void Window::prepare_second_context() {
    if (hidden_window_) return;
    // The main window's hints still apply.
    hidden_window_.reset(glfwCreateWindow(1, 1, "", nullptr, handle()));
    if (hidden_window_) second_context_ = context_of(hidden_window_.get());
}

std::shared_ptr<Context> Window::second_context() const {
    if (!second_context_) throw RunError("the graphics driver gives no second OpenGL context");
    return second_context_;
}

void Window::widen(int width) {
    if (windowed_ || maximised()) return;
    GLFWmonitor* const own = monitor();
    const Placement area = own ? area_of(own) : Placement{{0, 0}, work_area()};
    Placement now{{0, 0}, size()};
    glfwGetWindowPos(handle(), &now.corner.x, &now.corner.y);
    width = std::min(width, area.size.x);
    if (width <= now.size.x) return;
    if (now.size == requested_size_) requested_size_.x = width;
    glfwSetWindowMonitor(handle(), nullptr,
                         std::max(now.corner.x + now.size.x - width, area.corner.x), now.corner.y,
                         width, now.size.y, GLFW_DONT_CARE);
    update_metrics();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

void Window::toggle_full_screen() {
    if (const auto back = std::exchange(windowed_, std::nullopt)) {
        glfwSetWindowMonitor(handle(), nullptr, back->corner.x, back->corner.y, back->size.x,
                             back->size.y, GLFW_DONT_CARE);
    } else if (GLFWmonitor* const own = monitor() ? monitor() : glfwGetPrimaryMonitor()) {
        windowed_ = {{0, 0}, size()};
        glfwGetWindowPos(handle(), &windowed_->corner.x, &windowed_->corner.y);
        const GLFWvidmode* const mode = glfwGetVideoMode(own);
        glfwSetWindowMonitor(handle(), own, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
    update_metrics();
}

void Window::swap_buffers() {
    if (wayland_) {
        using Clock = std::chrono::steady_clock;
        std::this_thread::sleep_until(next_swap_);
        const auto period = std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(1 / refresh_rate_));
        next_swap_ = std::max(next_swap_ + period, Clock::now());
    }
    glfwSwapBuffers(handle());
}

std::vector<Event> Window::take_events(double timeout) {
    glfwPollEvents();
    if (events_.empty() && timeout > 0) glfwWaitEventsTimeout(timeout);
    if (wayland_) {
        wayland_->take_events();
        if (monitor() != last_monitor_) post(WindowChanged{});
    }
    const auto changes = [](const Event& event) {
        return std::holds_alternative<WindowChanged>(event);
    };
    if (std::ranges::any_of(events_, changes)) update_metrics();
    return std::exchange(events_, {});
}

bool Window::take_close_request() {
    const bool asked = glfwWindowShouldClose(handle()) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
    return asked;
}

std::optional<glm::ivec2> Window::chosen_size() const {
    const glm::ivec2 plain = windowed_ ? windowed_->size : size();
    if (plain == requested_size_ || maximised() || minimised()) return std::nullopt;
    return plain;
}

float Window::pixel_ratio() const {
    return static_cast<float>(std::max(size_in_pixels().x, 1)) /
           static_cast<float>(std::max(size().x, 1));
}

glm::ivec2 Window::work_area() const {
    if (GLFWmonitor* const own = monitor()) return area_of(own).size;
    std::optional<glm::ivec2> smallest;
    for (GLFWmonitor* one : all_monitors())
        smallest = glm::min(area_of(one).size, smallest.value_or(area_of(one).size));
    return smallest.value_or(glm::ivec2(1280, 720));
}

// On Wayland, a window cannot find out its position.
GLFWmonitor* Window::monitor() const {
    if (!wayland_) return monitor_under(handle());
    const std::span<GLFWmonitor* const> monitors = all_monitors();
    return monitors.size() == 1 ? monitors.front() : wayland_->monitor(monitors);
}

Window::Placement Window::area_of(GLFWmonitor* monitor) const {
    Placement area{};
    glfwGetMonitorWorkarea(monitor, &area.corner.x, &area.corner.y, &area.size.x, &area.size.y);
    if (!wayland_) return area;
    // On Wayland GLFW gives pixels. It rounds a monitor's scale up, while the window's is exact.
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const bool is_own = monitor == wayland_->monitor(all_monitors());
    if (is_own && wayland_->is_rotated()) std::swap(area.size.x, area.size.y);
    if (is_own && std::ceil(pixel_ratio() - 0.01F) == scale) scale = pixel_ratio();
    area.size = glm::vec2(area.size) / std::max(scale, 1.0F);
    return area;
}

// On X11 each query is a round trip to the server, so the results are cached until a change.
void Window::update_metrics() {
    glfwGetWindowSize(handle(), &size_.x, &size_.y);
    glfwGetFramebufferSize(handle(), &size_in_pixels_.x, &size_in_pixels_.y);
    const glm::ivec2 smallest = glm::min(size_, size_in_pixels_);
    minimised_ = glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE || smallest.x < 1 ||
                 smallest.y < 1;
    maximised_ = glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
    if (wayland_) wayland_->move_to(size_ / 2);
    last_monitor_ = monitor();
    const GLFWvidmode* const mode = last_monitor_ ? glfwGetVideoMode(last_monitor_) : nullptr;
    refresh_rate_ = mode && mode->refreshRate >= 24 ? mode->refreshRate : 60;
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    content_scale_ = wayland_ ? 1 : scale / pixel_ratio(); // Wayland scales coordinates itself.
    // On Wayland, a window learns its own scale only once it is shown.
    if (wayland_ && mode) glfwGetMonitorContentScale(last_monitor_, &scale, nullptr);
    // A 4K monitor at 96 dpi usually means that scaling was never configured.
    if (scale == 1 && mode && std::min(mode->width, mode->height) >= 2000) content_scale_ *= 1.5F;
}

void Window::set_callbacks() {
    GLFWwindow* const window = handle();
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

void Window::press_key(int key, int scancode, int action, int mods) {
    if (action == GLFW_RELEASE || (mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
        post(WindowChanged{});
        return;
    }
    last_press_ = {printed_key(key, scancode), (mods & GLFW_MOD_CONTROL) != 0,
                   action == GLFW_REPEAT, (mods & GLFW_MOD_SHIFT) != 0};
    post(last_press_);
}

// A character event directly follows its key event, unless an input method has delayed it.
void Window::type_character(unsigned character, int mods) {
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
glm::dvec2 Window::pointer() const {
    glm::dvec2 now{0, 0};
    glfwGetCursorPos(handle(), &now.x, &now.y);
    return pointer_.value_or(now);
}

} // namespace whorl::gl
