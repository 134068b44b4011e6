#include "ui/widgets/gui.h"

#include "ui/widgets/theme.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace whorl::ui {
namespace {

constexpr const char* glsl_version = "#version 330 core";

bool was_pressed(int key, std::span<const gl::Event> events) {
    return std::any_of(events.begin(), events.end(), [&](const gl::Event& event) {
        const auto* press = std::get_if<gl::KeyPressed>(&event);
        return press && press->key == key;
    });
}

} // namespace

Gui::Gui(gl::Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(glfwGetCurrentContext(), true);
    ImGui_ImplOpenGL3_Init(glsl_version);
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(float scale, [[maybe_unused]] std::span<const gl::Event> events) {
    const float density = window_.pixel_ratio();
    if (scale != scale_ || density != density_) {
        scale_ = scale;
        density_ = density;
        // The whole back end is restarted. If only its GL objects are remade, ImGui 1.86 takes its
        // new, empty buffers to be as large as the old ones, and then draws nothing.
        ImGui_ImplOpenGL3_Shutdown();
        apply_theme(scale, density);
        ImGui_ImplOpenGL3_Init(glsl_version);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    replay_buttons(events);
    // These versions would also miss a key that goes down and up between two frames.
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key)
        ImGui::GetIO().KeysDown[key] =
            glfwGetKey(glfwGetCurrentContext(), key) == GLFW_PRESS || was_pressed(key, events);
#endif
    ImGui::NewFrame();
    if (was_pressed(GLFW_KEY_ESCAPE, events)) ImGui::SetWindowFocus(nullptr); // Closes any menu.
}

// Before 1.87, ImGui samples the mouse once a frame, so at a low frame rate it puts a quick click
// wherever the pointer went next. This feeds it one press or release a frame, at the true position.
void Gui::replay_buttons(std::span<const gl::Event> events) {
    for (const gl::Event& event : events) {
        const auto* change = std::get_if<gl::ButtonChanged>(&event);
        if (!change || change->button >= std::ssize(held_)) continue;
        // A slider must see the pointer arrive before it sees the release.
        if (!change->down && change->at != pressed_at_)
            buttons_.push_back({change->at, change->button, true});
        if (change->down) pressed_at_ = change->at;
        buttons_.push_back(*change);
    }
    ImGuiIO& io = ImGui::GetIO();
    if (!buttons_.empty()) {
        held_[buttons_.front().button] = buttons_.front().down;
        io.MousePos = to_imgui(buttons_.front().at);
        buttons_.pop_front();
    }
    std::copy(held_.begin(), held_.end(), io.MouseDown);
}

bool Gui::in_use() const {
    return ImGui::IsAnyItemActive() || !buttons_.empty();
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace whorl::ui
