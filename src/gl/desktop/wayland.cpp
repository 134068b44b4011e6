#include "gl/wayland.h"

#include <GLFW/glfw3.h>

#include <utility>

namespace whorl::gl {

bool has_glfw_3_4() {
    std::pair<int, int> version;
    glfwGetVersion(&version.first, &version.second, nullptr);
    return version >= std::pair(3, 4);
}

#ifndef __linux__
std::unique_ptr<WaylandOutput> WaylandOutput::of(GLFWwindow* /*window*/) {
    return nullptr;
}
#endif

} // namespace whorl::gl
