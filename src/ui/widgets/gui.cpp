#include "ui/widgets/gui.h"

#include "ui/widgets/theme.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>

namespace whorl::ui {

Gui::Gui(gl::Window& window)
    : window_(window), context_(ImGui::CreateContext(), ImGui::DestroyContext), platform_(window) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplOpenGL3_Init(GuiPlatform::glsl_version());
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
}

void Gui::begin_frame(float scale, std::span<const gl::Event> events) {
    const float density = window_.pixel_ratio();
    const bool touch = window_.coarse_pointer();
    if (scale != scale_ || density != density_ || touch != uses_touch()) {
        scale_ = scale;
        density_ = density;
        // The whole back end is restarted. If only its GL objects are remade, ImGui 1.86 takes its
        // new, empty buffers to be as large as the old ones, and then draws nothing.
        ImGui_ImplOpenGL3_Shutdown();
        apply_theme(scale, density, touch);
        ImGui_ImplOpenGL3_Init(GuiPlatform::glsl_version());
    }
    ImGui_ImplOpenGL3_NewFrame();
    platform_.new_frame(events);
    ImGui::NewFrame();
    if (gl::was_pressed(GLFW_KEY_ESCAPE, events))
        ImGui::SetWindowFocus(nullptr); // Closes any menu.
}

bool Gui::in_use() const {
    return ImGui::IsAnyItemActive() || platform_.busy();
}

void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace whorl::ui
