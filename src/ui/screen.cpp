#include "ui/screen.h"

#include "ui/help.h"
#include "ui/overlays.h"
#include "ui/panel.h"
#include "ui/theme.h"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace whorl::ui {

Screen::Screen(gl::Window& window, Workbench& bench)
    : window_(window), bench_(bench), gui_(window) {
    const double point = window.content_scale();
    const Vec2 most = Vec2(window.work_area()) - Vec2(0, 32 * point); // less a title bar
    const Vec2 panel(panel_width * point, 0);
    const Vec2 room = glm::min(Vec2(1300, 860) * point, most - panel);
    const Vec2 fitted = Canvas(glm::max(room, 200.0), bench.live.snapshot().box).size();
    window.show(glm::max(fitted + panel, glm::min(Vec2(700, 700) * point, most)));
}

std::optional<Picture> Screen::frame(std::span<const gl::Event> events, double elapsed) {
    input_.handle(events, elapsed, canvas(), hold_, bench_);
    // More than about one cell to a pixel cannot be seen, and would only flicker.
    GLint largest_texture = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture);
    bench_.update(elapsed, glm::min(viewport().size * 3 / 2, largest_texture));

    const bool screenshot = std::exchange(bench_.requests.screenshot, false);
    const gl::Viewport area = viewport();
    gui_.begin_frame(scale(), events);
    draw_widgets(screenshot);
    hold_ = {ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup), ImGui::GetIO().WantTextInput};
    draw_flow(area);
    gui_.end_frame();
    return screenshot ? std::optional(gl::read_pixels(area)) : std::nullopt;
}

void Screen::draw_widgets(bool for_screenshot) {
    const Canvas place = canvas();
    if (for_screenshot || !bench_.panel_shown) draw_canvas_legend(bench_, place);
    if (for_screenshot) return;
    if (bench_.panel_shown) draw_panel(bench_, static_cast<float>(place.room().x));
    if (const auto pointer = input_.pointer())
        draw_pointer(bench_, place, *pointer, input_.dragging());
    draw_notice(bench_, place);
    draw_help(bench_, place.room() / 2.0);
}

float Screen::scale() const {
    return window_.content_scale() * static_cast<float>(bench_.zoom);
}

Canvas Screen::canvas() const {
    const Vec2 size = glm::max(window_.size(), 1);
    const double panel = std::round(std::min<double>(panel_width * scale(), 0.7 * size.x));
    return {size - Vec2(bench_.panel_shown ? panel : 0, 0), bench_.live.snapshot().box};
}

gl::Viewport Screen::viewport() const {
    return canvas().viewport(glm::max(window_.size(), 1), window_.size_in_pixels());
}

void Screen::draw_flow(const gl::Viewport& area) {
    const ImVec4 surround = ImGui::ColorConvertU32ToFloat4(colors::surround);
    glClearColor(surround.x, surround.y, surround.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const live::Snapshot& snapshot = bench_.live.snapshot();
    const render::Flow flow{[&](Quantity quantity) { return snapshot.view(quantity); },
                            bench_.live.serial(), snapshot.box, bench_.live.lead()};
    renderer_.draw(flow, bench_.look, area, scale() * window_.density());
}

} // namespace whorl::ui
