// The headless context of a build without EGL.
#include "gl/headless.h"
#include "whorl/error.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

namespace whorl::gl {
namespace {

[[noreturn]] void fail_without_context(std::string_view reason) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    throw RunError(fmt::format("cannot get an OpenGL 3.3 context: {} ({})", reason,
                               detail ? detail : "no reason given"));
}

GLFWwindow* open_hidden_window(bool debug) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug ? GLFW_TRUE : GLFW_FALSE);
    for (const int major : {4, 3}) { // Some drivers give exactly the requested version.
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        if (GLFWwindow* const window = glfwCreateWindow(1, 1, "", nullptr, nullptr)) return window;
    }
    return nullptr;
}

} // namespace

// The context is kept until the process ends, because only the thread that created a window may
// destroy it, and any thread may be the last to use the context.
std::shared_ptr<Context> headless_context(bool debug) {
    static const std::shared_ptr<Context> context = [debug] {
        if (glfwInit() != GLFW_TRUE) fail_without_context("there is no display");
        GLFWwindow* const window = open_hidden_window(debug);
        glfwMakeContextCurrent(window);
        const bool works = window && gladLoadGL(glfwGetProcAddress) >= GLAD_MAKE_VERSION(3, 3);
        glfwMakeContextCurrent(nullptr);
        if (!works) fail_without_context("the graphics driver is missing or too old");
        return std::make_shared<Context>(
            [window](bool on) { glfwMakeContextCurrent(on ? window : nullptr); });
    }();
    return context;
}

} // namespace whorl::gl
