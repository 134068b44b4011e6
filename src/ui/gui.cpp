#include "ui/gui.h"

#include "ui/theme.h"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

namespace whorl::ui {

Gui::Gui(gl::Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(float scale, [[maybe_unused]] std::span<const gl::Event> events) {
    const float density = window_.density();
    if (scale != scale_ || density != density_) {
        scale_ = scale;
        density_ = density;
        ImGui_ImplOpenGL3_DestroyDeviceObjects();
        apply_theme(scale, density);
        ImGui_ImplOpenGL3_CreateDeviceObjects();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    // This back end asks where the pointer is now. A press belongs where it was made.
    for (const gl::Event& event : events)
        if (const auto* change = std::get_if<gl::ButtonChanged>(&event); change && change->down)
            ImGui::GetIO().MousePos = to_imgui(change->at);
#endif
    ImGui::NewFrame();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs this object's context
void Gui::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace whorl::ui
