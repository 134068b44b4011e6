#include "ui/screen.h"

#include "scene/engine.h"
#include "ui/captions.h"
#include "ui/cards.h"
#include "ui/depiction.h"
#include "ui/help.h"
#include "ui/instruments/views.h"
#include "ui/navigation.h"
#include "ui/overlays.h"
#include "ui/panel.h"
#include "ui/theme.h"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace whorl::ui {
namespace {

bool draws_in_software() {
    const auto* const name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name && is_software(name);
}

} // namespace

Screen::Screen(gl::Window& window, Workbench& bench, Desk& desk)
    : window_(window), bench_(bench), desk_(desk), gui_(window), renderer_(draws_in_software()),
      opening_scene_(bench.chosen_scene) {
    const glm::ivec2 size = size_to_open_with();
    window.show(size, desk.preferences.maximised);
    // On Wayland the monitor is known only now. A size that the compositor has set is kept.
    const glm::ivec2 better = size_to_open_with();
    if (better != size && window.size() == size && !window.maximised()) window.show(better);
    const Vec2 chosen = desk.preferences.window;
    if (chosen.x < 1 || chosen.y < 1) opening_size_ = better;
}

glm::ivec2 Screen::size_to_open_with() const {
    const Vec2 area = window_.work_area();
    // It may have been left as a speck, or on a larger monitor.
    if (const Vec2 chosen = desk_.preferences.window; chosen.x >= 1 && chosen.y >= 1)
        return glm::min(glm::max(chosen, Vec2(480, 320)), area);
    const double point = window_.content_scale();
    const Vec2 most = area - Vec2(0, 32 * point); // less a title bar
    const Vec2 panel = Vec2(panel_width + tool_bar_width, timeline_height) * double{scale()};
    const Vec2 room = glm::min(Vec2(1300, 860) * point, most - panel);
    Vec2 fitted = Canvas({{0, 0}, glm::max(room, 200.0)}, shown_shape(bench_)).area().size;
    if (shows_charts(bench_)) fitted = glm::max(fitted, glm::min(fitted + 400 * point, room));
    return glm::max(fitted + panel, glm::min(Vec2(700, 700) * point, most));
}

void Screen::tend() {
    export_card_.follow_job(bench_);
    if (window_.minimised()) return;
    desk_.preferences.maximised = window_.maximised();
    if (const auto size = window_.chosen_size()) desk_.preferences.window = *size;
}

std::optional<Picture> Screen::frame(std::span<const gl::Event> events, double elapsed) {
    const Tiling before = tiling();
    input_.handle(events, elapsed, before, hold_, bench_);
    // More than about one cell to a pixel cannot be seen, and would only flicker.
    GLint largest_texture = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture);
    const Canvas& first = before.tiles().front();
    const glm::ivec2 finest(bench_.live.snapshot().box * first.scale() * 1.5 *
                            double{window_.pixel_ratio()});
    bench_.engine.refresh_rate = window_.refresh_rate();
    bench_.update(elapsed, glm::clamp(finest, 1, largest_texture),
                  input_.pointer() && !input_.dragging() && bench_.shows_values());

    const bool screenshot = std::exchange(bench_.requests.screenshot, false);
    // A widget may change the view, which must wait for the next frame's tiles.
    const std::vector<Pane> panes = panes_of(bench_);
    const Tiling now = tiling();
    gui_.begin_frame(scale(), events);
    draw_captions(bench_, now);
    draw_instrument_marks(bench_, now);
    const Rect shared = between_bars();
    const Rect charts = charts_card(bench_, shared, scale(), bench_.panel_shown && !screenshot);
    if (screenshot || !bench_.panel_shown) draw_canvas_legend(bench_, now);
    if (!screenshot) draw_slice_marks(bench_, now, input_.pointer());
    if (const auto pointer = input_.pointer(); pointer && !input_.dragging() && !screenshot)
        draw_pointer(bench_, now, *pointer);
    if (!screenshot) draw_tool_marks(bench_, now);
    if (!screenshot) draw_widgets(now, charts);
    draw_flow(panes, now);
    gui_.end_frame();
    const Vec2 used = now.bounds().size / shared.size;
    const bool cramped = bench_.chosen_scene != opening_scene_ && used.x * used.y < 0.6;
    if ((panes.size() > 1 || cramped) && !screenshot) make_room();
    if (!screenshot) return std::nullopt;
    return gl::read_pixels(pixels_of(charts.size.x > 0 ? shared : now.bounds()));
}

// The window opens to fit one picture of its first scene. A size that the user has chosen is kept.
void Screen::make_room() {
    const glm::ivec2 size = window_.size();
    const std::optional<glm::ivec2> opening = std::exchange(opening_size_, std::nullopt);
    if (opening && opening->x == size.x)
        window_.widen(size.x + static_cast<int>(0.7 * beside_panel().size.x));
}

void Screen::draw_widgets(const Tiling& tiling, const Rect& charts) {
    const Rect& room = tiling.room();
    const Rect beside = beside_panel();
    if (bench_.panel_shown) {
        const Vec2 size = window_.size();
        const Rect tools{{beside.size.x, 0}, {std::round(tool_bar_width * scale()), size.y}};
        draw_tool_bar(bench_, tools);
        draw_panel(bench_, gallery_, {{tools.end().x, 0}, size - Vec2(tools.end().x, 0)});
        timeline_bar(bench_, {{0, beside.size.y}, {beside.size.x, size.y - beside.size.y}});
    }
    top_bar_ = lesson_card(bench_, beside).size.y;
    bottom_bar_ = stage_card(bench_, beside).size.y;
    bottom_bar_ += blow_up_card(bench_, {beside.corner, beside.size - Vec2(0, bottom_bar_)}).size.y;
    hold_.cards = {charts,
                   export_card_.shows(bench_) ? Rect{} : recovery_card(desk_.autosave, room),
                   race_card(bench_, {beside.corner, {beside.size.x, room.end().y}}),
                   import_card_.draw(bench_, room),
                   export_card_.draw(bench_, {beside.corner, {beside.size.x, room.end().y}})};
    draw_notice(bench_, tiling);
    draw_help(bench_);
    gallery_.draw(bench_);
    menu_.draw(bench_, desk_);
    desk_.dialog.draw();
    hold_.menu_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    hold_.in_use = gui_.in_use();
    hold_.point = scale();
    hold_.typing = ImGui::GetIO().WantTextInput || desk_.dialog.browser() != nullptr;
}

float Screen::scale() const {
    return window_.content_scale() * static_cast<float>(bench_.zoom);
}

Rect Screen::beside_panel() const {
    const Vec2 size = glm::max(window_.size(), 1);
    const double panel =
        std::round(std::min<double>((panel_width + tool_bar_width) * scale(), 0.7 * size.x));
    const double timeline = std::round(std::min<double>(timeline_height * scale(), 0.3 * size.y));
    return {{0, 0}, bench_.panel_shown ? size - Vec2(panel, timeline) : size};
}

Rect Screen::between_bars() const {
    Rect room = beside_panel();
    room.corner.y += top_bar_;
    room.size.y = std::max(room.size.y - top_bar_ - bottom_bar_, 1.0);
    return room;
}

Tiling Screen::tiling() const {
    return tiling_of(bench_, room_beside_charts(bench_, between_bars(), scale()), scale());
}

gl::Viewport Screen::pixels_of(const Rect& area) const {
    return viewport(area, glm::max(window_.size(), 1), window_.size_in_pixels());
}

void Screen::draw_flow(std::span<const Pane> panes, const Tiling& tiling) {
    const ImVec4 surround = ImGui::ColorConvertU32ToFloat4(colors::surround);
    glClearColor(surround.x, surround.y, surround.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // With no cache, the flow's shaders take the driver longer than all the rest of the start.
    if (!std::exchange(has_drawn_, true)) return;
    easels_.resize(panes.size());
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const live::Snapshot& snapshot = *panes[i].snapshot;
        if (!snapshot.holds(render::fields_of(panes[i].look.view))) continue;
        const double lead = panes[i].side ? bench_.live.lead() : 0;
        const Canvas& tile = tiling.tiles()[i];
        renderer_.draw(flow_of(snapshot, bench_.live.serial(), lead), panes[i].look, easels_[i],
                       pixels_of(tile.area()), scale() * window_.pixel_ratio(), tile.visible());
    }
}

} // namespace whorl::ui
