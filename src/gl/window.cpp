#include "gl/window.h"

#include "whorl/error.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace whorl::gl {
namespace {

[[noreturn]] void give_up(std::string_view lack) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    throw RunError(fmt::format("cannot open a window: {} ({}); `whorl run` simulates without one",
                               lack, detail ? detail : "no reason given"));
}

/// The monitor that holds the window's centre. Null if there is no monitor.
GLFWmonitor* monitor_of(GLFWwindow* window) {
    glm::ivec2 corner;
    glm::ivec2 size;
    glfwGetWindowPos(window, &corner.x, &corner.y);
    glfwGetWindowSize(window, &size.x, &size.y);
    const glm::ivec2 centre = corner + size / 2;
    int count = 0;
    GLFWmonitor** const monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &size.x, &size.y);
        if (all(greaterThanEqual(centre, corner)) && all(lessThan(centre, corner + size)))
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

/// GLFW names keys by their place on a US keyboard. The digit row is left as it is, because many
/// layouts need Shift for its digits.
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

} // namespace

Window::Library::Library() {
    if (glfwInit() != GLFW_TRUE) give_up("there is no display");
}

Window::Library::~Library() {
    glfwTerminate();
}

void Window::Destroy::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

Window::Window() {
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
    for (const int major : {4, 3}) { // Some drivers give just the version that is asked for.
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        window_.reset(glfwCreateWindow(640, 480, "Whorl", nullptr, nullptr));
        if (window_) break;
    }
    if (!window_) give_up("the graphics driver has no OpenGL 3.3");

    glfwMakeContextCurrent(handle());
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        give_up("the graphics driver has no OpenGL 3.3");
    glfwSwapInterval(1);
    listen();
    measure();
}

Window::~Window() = default;

void Window::show(glm::ivec2 size, bool maximise) {
    given_size_ = size;
    glfwSetWindowSize(handle(), size.x, size.y);
    if (maximise) glfwMaximizeWindow(handle());
    glfwShowWindow(handle());
    // Mesa takes the new size only at a swap, and would crop the first frame to the old one.
    glClear(GL_COLOR_BUFFER_BIT);
    swap_buffers();
    measure();
}

void Window::hide() {
    if (windowed_) toggle_full_screen();
    glfwHideWindow(handle());
}

void Window::prepare_second_context() {
    if (backstage_) return;
    backstage_.reset(glfwCreateWindow(1, 1, "", nullptr, handle())); // With the same hints.
    if (backstage_) second_context_ = context_of(backstage_.get());
}

std::shared_ptr<Context> Window::second_context() const {
    if (!second_context_) throw RunError("the graphics driver gives no second OpenGL context");
    return second_context_;
}

void Window::widen(int width) {
    GLFWmonitor* const monitor = monitor_of(handle());
    if (!monitor || windowed_ || maximised()) return;
    Placement area{};
    glfwGetMonitorWorkarea(monitor, &area.corner.x, &area.corner.y, &area.size.x, &area.size.y);
    Placement now{{0, 0}, size()};
    glfwGetWindowPos(handle(), &now.corner.x, &now.corner.y);
    width = std::min(width, area.size.x);
    if (width <= now.size.x) return;
    if (now.size == given_size_) given_size_.x = width;
    glfwSetWindowMonitor(handle(), nullptr,
                         std::max(now.corner.x + now.size.x - width, area.corner.x), now.corner.y,
                         width, now.size.y, GLFW_DONT_CARE);
    measure();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

void Window::toggle_full_screen() {
    if (const auto back = std::exchange(windowed_, std::nullopt)) {
        glfwSetWindowMonitor(handle(), nullptr, back->corner.x, back->corner.y, back->size.x,
                             back->size.y, GLFW_DONT_CARE);
    } else if (GLFWmonitor* const monitor = monitor_of(handle())) {
        windowed_ = {{0, 0}, size()};
        glfwGetWindowPos(handle(), &windowed_->corner.x, &windowed_->corner.y);
        const GLFWvidmode* const mode = glfwGetVideoMode(monitor);
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
    measure();
}

void Window::swap_buffers() {
    glfwSwapBuffers(handle());
}

std::vector<Event> Window::take_events(double patience) {
    glfwPollEvents();
    if (events_.empty() && patience > 0) glfwWaitEventsTimeout(patience);
    const auto changes = [](const Event& event) {
        return std::holds_alternative<WindowChanged>(event);
    };
    if (std::ranges::any_of(events_, changes)) measure();
    return std::exchange(events_, {});
}

bool Window::close_requested() const {
    return glfwWindowShouldClose(handle()) == GLFW_TRUE;
}

std::optional<glm::ivec2> Window::chosen_size() const {
    const glm::ivec2 plain = windowed_ ? windowed_->size : size();
    if (plain == given_size_ || maximised() || minimised()) return std::nullopt;
    return plain;
}

float Window::density() const {
    return static_cast<float>(std::max(size_in_pixels().x, 1)) /
           static_cast<float>(std::max(size().x, 1));
}

glm::ivec2 Window::work_area() const {
    glm::ivec2 size{1280, 720};
    if (GLFWmonitor* const monitor = monitor_of(handle()))
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.x, &size.y);
    return size;
}

// On X11 each of these is a round trip to the server, so they are asked for only after a change.
void Window::measure() {
    glfwGetWindowSize(handle(), &size_.x, &size_.y);
    glfwGetFramebufferSize(handle(), &size_in_pixels_.x, &size_in_pixels_.y);
    const glm::ivec2 least = glm::min(size_, size_in_pixels_);
    minimised_ =
        glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE || least.x < 1 || least.y < 1;
    maximised_ = glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED) == GLFW_TRUE;
    GLFWmonitor* const monitor = monitor_of(handle());
    const GLFWvidmode* const mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    refresh_rate_ = mode && mode->refreshRate >= 24 ? mode->refreshRate : 60;
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    // A 4K monitor at 96 dots an inch is most often a desktop that was never set up.
    if (scale == 1 && mode && std::min(mode->width, mode->height) >= 2000) scale = 1.5;
    content_scale_ = scale / density();
}

void Window::listen() {
    GLFWwindow* const window = handle();
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        static_cast<Window*>(glfwGetWindowUserPointer(w))->pointer_ = {x, y};
        post(w, PointerMoved{{x, y}});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        entered == GLFW_TRUE ? post(w, WindowChanged{}) : post(w, PointerLeft{});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int /*mods*/) {
        post(w, ButtonChanged{pointer_in(w), button, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double /*sideways*/, double notches) {
        post(w, Scrolled{pointer_in(w), notches});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int mods) {
        if (action == GLFW_RELEASE || (mods & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0)
            return post(w, WindowChanged{});
        post(w, KeyPressed{printed_key(key, scancode), (mods & GLFW_MOD_CONTROL) != 0,
                           action == GLFW_REPEAT, (mods & GLFW_MOD_SHIFT) != 0});
    });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        post(w, FilesDropped{{paths, paths + count}});
    });
    const auto changed = [](GLFWwindow* w, auto... /*details*/) { post(w, WindowChanged{}); };
    glfwSetWindowRefreshCallback(window, changed);
    glfwSetFramebufferSizeCallback(window, changed);
    glfwSetWindowContentScaleCallback(window, changed);
    glfwSetWindowFocusCallback(window, changed);
    glfwSetWindowIconifyCallback(window, changed);
    glfwSetWindowMaximizeCallback(window, changed);
    glfwSetWindowSizeCallback(window, changed);
    glfwSetWindowPosCallback(window, changed); // It may be on another monitor.
}

// Asking GLFW would give the pointer's place now, not at the time of the event.
glm::dvec2 Window::pointer_in(GLFWwindow* window) {
    glm::dvec2 now{0, 0};
    glfwGetCursorPos(window, &now.x, &now.y);
    return static_cast<Window*>(glfwGetWindowUserPointer(window))->pointer_.value_or(now);
}

void Window::post(GLFWwindow* window, const Event& event) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events_.push_back(event);
}

} // namespace whorl::gl
