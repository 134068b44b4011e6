#include "ui/widgets/gui_platform.h"

#include "ui/widgets/theme.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <deque>

namespace whorl::ui {

struct GuiPlatform::State {
    void replay_buttons(std::span<const gl::Event> events);

    GLFWwindow* window = glfwGetCurrentContext();
    std::deque<gl::ButtonChanged> buttons;
    std::array<bool, 2> held{};
    glm::dvec2 pressed_at{0, 0};
};

// Before 1.87, ImGui samples the mouse once a frame, so at a low frame rate it puts a quick click
// wherever the pointer went next. This feeds it one press or release a frame, at the true position.
void GuiPlatform::State::replay_buttons(std::span<const gl::Event> events) {
    for (const gl::Event& event : events) {
        const auto* change = std::get_if<gl::ButtonChanged>(&event);
        if (!change || change->button >= std::ssize(held)) continue;
        // A slider must see the pointer arrive before it sees the release.
        if (!change->down && change->at != pressed_at)
            buttons.push_back({change->at, change->button, true});
        if (change->down) pressed_at = change->at;
        buttons.push_back(*change);
    }
    ImGuiIO& io = ImGui::GetIO();
    if (!buttons.empty()) {
        held[buttons.front().button] = buttons.front().down;
        io.MousePos = to_imgui(buttons.front().at);
        buttons.pop_front();
    }
    std::copy(held.begin(), held.end(), io.MouseDown);
}

GuiPlatform::GuiPlatform(gl::Window& /*window*/) : state_(std::make_unique<State>()) {
    ImGui_ImplGlfw_InitForOpenGL(state_->window, true);
}

GuiPlatform::~GuiPlatform() {
    ImGui_ImplGlfw_Shutdown();
}

const char* GuiPlatform::glsl_version() {
    return "#version 330 core";
}

void GuiPlatform::new_frame([[maybe_unused]] std::span<const gl::Event> events) {
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    state_->replay_buttons(events);
    // These versions would also miss a key that goes down and up between two frames.
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key)
        ImGui::GetIO().KeysDown[key] =
            glfwGetKey(state_->window, key) == GLFW_PRESS || gl::was_pressed(key, events);
#endif
}

bool GuiPlatform::busy() const {
    return !state_->buttons.empty();
}

} // namespace whorl::ui
