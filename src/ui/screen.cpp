#include "ui/screen.h"

#include "render/flow.h"
#include "scene/engine.h"
#include "ui/canvas/overlays.h"
#include "ui/charts/charts_card.h"
#include "ui/dialogs/file_menu.h"
#include "ui/panels/cards.h"
#include "ui/panels/panel.h"
#include "ui/widgets/theme.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <utility>

namespace whorl::ui {
namespace {

bool draws_in_software() {
    const auto* const name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name && is_software(name);
}

} // namespace

Screen::Screen(gl::Window& window, Workspace& workspace, FileController& files)
    : window_(window), workspace_(workspace), files_(files), gui_(window),
      renderer_(draws_in_software()),
      importer_(workspace.live, workspace.tools, workspace.view.look, workspace.notifications,
                workspace.requests),
      opening_scene_(workspace.documents.chosen_scene) {
    const glm::ivec2 size = size_to_open_with();
    window.show(size, files.preferences.maximised);
    // On Wayland the monitor is known only now. A size that the compositor has set is kept.
    const glm::ivec2 better = size_to_open_with();
    if (better != size && window.size() == size && !window.maximised()) window.show(better);
    const Vec2 chosen = files.preferences.window;
    if (chosen.x < 1 || chosen.y < 1) opening_size_ = better;
}

glm::ivec2 Screen::size_to_open_with() const {
    const Vec2 area = window_.work_area();
    // The saved size may be tiny, or may come from a larger monitor.
    if (const Vec2 chosen = files_.preferences.window; chosen.x >= 1 && chosen.y >= 1)
        return glm::min(glm::max(chosen, Vec2(480, 320)), area);
    const double ui_scale = window_.content_scale();
    const Vec2 max_window = area - Vec2(0, 32 * ui_scale); // This leaves space for a title bar.
    const Vec2 panel = Vec2(panel_width + tool_bar_width, timeline_height) * double{scale()};
    const Vec2 room = glm::min(Vec2(1300, 860) * ui_scale, max_window - panel);
    Vec2 fitted =
        Canvas({{0, 0}, glm::max(room, 200.0)}, workspace_.view.picture_shape()).area().size;
    if (workspace_.measurements.shows_charts())
        fitted = glm::max(fitted, glm::min(fitted + 400 * ui_scale, room));
    return glm::max(fitted + panel, glm::min(Vec2(700, 700) * ui_scale, max_window));
}

void Screen::poll() {
    export_dialog_->poll_job();
    if (window_.minimised()) return;
    files_.preferences.maximised = window_.maximised();
    if (const auto size = window_.chosen_size()) files_.preferences.window = *size;
}

std::optional<Picture> Screen::frame(std::span<const gl::Event> events, double elapsed) {
    Workspace& w = workspace_;
    adapt_to_window();
    const Tiling before = tiling();
    input_.handle(events, elapsed, before, focus_);
    // More than about one cell to a pixel cannot be seen, and would only flicker.
    GLint largest_texture = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture);
    const Canvas& first = before.tiles().front();
    const glm::ivec2 max_size(w.live.snapshot().box * first.scale() * 1.5 *
                              double{window_.pixel_ratio()});
    w.engine.refresh_rate = window_.refresh_rate();
    w.update(elapsed, glm::clamp(max_size, 1, largest_texture),
             input_.pointer() && !input_.dragging() && w.tools.shows_values());

    const bool screenshot = std::exchange(w.requests.screenshot, false);
    // The panes are fixed here, because a widget may change the view in the middle of the frame.
    const std::vector<Pane> panes = w.view.panes();
    const Tiling now = tiling();
    gui_.begin_frame(scale(), events);
    draw_captions(w.live, w.view, now);
    draw_measurement_marks(w.live, w.view, w.measurements, now);
    const Rect shared = between_banners();
    const Rect charts = !has_room_for_charts()
                            ? Rect{}
                            : charts_card(w.live, w.view, w.measurements, w.actions, shared,
                                          scale(), w.panels.shows_panel() && !screenshot);
    if (screenshot || layout().panel.size.x == 0)
        draw_canvas_legend(w.view, now, w.panels.compact && !screenshot && panes.size() == 1);
    if (!screenshot) draw_slice_marks(w.panels, now, input_.pointer());
    if (const auto pointer = input_.pointer(); pointer && !input_.dragging() && !screenshot)
        draw_pointer(w.live, w.view, w.tools, now, *pointer);
    if (!screenshot) draw_tool_marks(w.live, w.view, w.tools, now);
    if (!screenshot) draw_widgets(now, charts);
    draw_flow(panes, now);
    export_dialog_->capture(pixels_of(now.bounds()));
    gui_.end_frame();
    if (gui_.needs_frames()) w.requests.frames = true;
    const Vec2 used = now.bounds().size / shared.size;
    const bool cramped = w.documents.chosen_scene != opening_scene_ && used.x * used.y < 0.6;
    if ((panes.size() > 1 || cramped) && !screenshot) widen_once();
    suggest_turning();
    if (!screenshot) return std::nullopt;
    return gl::read_pixels(pixels_of(charts.size.x > 0 ? shared : now.bounds()));
}

void Screen::adapt_to_window() {
    PanelState& panels = workspace_.panels;
    const Vec2 size = glm::max(window_.size(), 1);
    panels.touch = window_.coarse_pointer();
    panels.compact = needs_compact_layout(size, window_.content_scale(), panels.touch);
    const std::optional<Vec2> room = room_to_fill(window_);
    if (!room || panels.embedded) return;
    workspace_.scene_fitter.fit(*room);
    Notifications& notifications = workspace_.notifications;
    if (!has_drawn_ && notifications.notice.text.empty())
        notifications.hint("Drag to stir, with one finger or several.");
}

void Screen::suggest_turning() {
    Workspace& w = workspace_;
    const std::optional<Vec2> room = room_to_fill(window_);
    if (!room || w.panels.embedded) return;
    if (std::exchange(hinted_opening_, w.documents.openings()) == w.documents.openings()) return;
    const Vec2 box = w.live.scene().domain.size;
    if (room->y > room->x && box.x > 1.5 * box.y && w.notifications.notice.seconds_left <= 0)
        w.notifications.hint("Turn the screen for a larger picture.");
}

// Widens the window, which opened to fit one picture. A size that the user has chosen is kept.
void Screen::widen_once() {
    const glm::ivec2 size = window_.size();
    const std::optional<glm::ivec2> opening = std::exchange(opening_size_, std::nullopt);
    if (opening && opening->x == size.x)
        window_.widen(size.x + static_cast<int>(0.7 * beside_panel().size.x));
}

void Screen::draw_bars() {
    Workspace& w = workspace_;
    const Layout parts = layout();
    const auto shown = [](const Rect& area) { return area.size.x > 0; };
    if (shown(parts.tools))
        w.panels.compact ? draw_tool_drawer(w, parts.tools)
                         : draw_tool_bar(w.live, w.view, w.tools, w.actions, parts.tools);
    if (shown(parts.panel)) draw_panel(w, gallery_, parts.panel);
    if (shown(parts.timeline))
        timeline_bar(w.live, w.actions, parts.timeline, [&](double time) { w.seek(time); });
    if (shown(parts.dock)) draw_dock(w, parts.dock);
}

void Screen::draw_widgets(const Tiling& tiling, const Rect& charts) {
    Workspace& w = workspace_;
    const Rect& room = tiling.room();
    const Rect beside = beside_panel();
    draw_bars();
    top_banner_ = lesson_card(w.live, w.documents, w.panels, w.actions, beside).size.y;
    bottom_banner_ = stage_card(w.live, w.view, w.actions, beside).size.y;
    bottom_banner_ +=
        blow_up_card(w.live, w.documents, {beside.corner, beside.size - Vec2(0, bottom_banner_)})
            .size.y;
    importer_.update();
    // In the compact layout a card needs all the room that there is, and may cover the drawer.
    const Rect dock = layout().dock;
    const Vec2 size = window_.size();
    const Rect whole{{0, 0}, glm::mix(size, dock.corner, greaterThan(dock.corner, Vec2(0)))};
    const Rect over = w.panels.compact ? whole : Rect{beside.corner, {beside.size.x, room.end().y}};
    // What is being imported is placed on the canvas, so its card keeps off that.
    const Rect over_panel{{room.end().x, 0}, {size.x - room.end().x, size.y}};
    const bool offers_recovery = !export_dialog_->shows() && !w.panels.embedded;
    const bool offers_panel = w.panels.touch && !w.panels.panel_shown && !w.panels.embedded;
    focus_.cards = {
        charts,
        offers_recovery ? recovery_card(files_.autosave, w.panels.compact ? whole : room) : Rect{},
        race_card(w.live, w.measurements, w.panels, w.actions, over),
        study_card(w.study, w.panels, w.requests, w.actions, w.panels.compact ? whole : beside),
        import_dialog_.draw(w.live, w.panels.compact       ? whole
                                    : w.panels.panel_shown ? over_panel
                                                           : room),
        import_dialog_.draw_placement(tiling.tiles().front(), w.live.snapshot().box),
        export_dialog_->draw(over),
        offers_panel ? draw_panel_button(w.actions, room) : Rect{}};
    draw_notice(w.current_notice(), tiling);
    w.panels.touch ? draw_touch_help(w.live.scene(), w.panels, w.actions) : draw_help(w.panels);
    gallery_.draw(w.documents, w.panels);
    draw_file_menu(w.live, w.requests, w.panels, w.actions, files_);
    files_.dialog.draw();
    focus_.menu_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    focus_.in_use = gui_.in_use();
    focus_.ui_scale = scale();
    focus_.typing = ImGui::GetIO().WantTextInput || files_.dialog.browser() != nullptr;
}

float Screen::scale() const {
    return window_.content_scale() * static_cast<float>(workspace_.panels.scale);
}

Layout Screen::layout() const {
    return lay_out(glm::max(window_.size(), 1), scale(), workspace_.panels);
}

Rect Screen::between_banners() const {
    Rect room = beside_panel();
    room.corner.y += top_banner_;
    room.size.y = std::max(room.size.y - top_banner_ - bottom_banner_, 1.0);
    return room;
}

bool Screen::has_room_for_charts() const {
    const PanelState& panels = workspace_.panels;
    const Vec2 size = between_banners().size / double{scale()};
    return !panels.shows_drawer() || std::max(size.x, size.y) >= 600;
}

Tiling Screen::tiling() const {
    Rect room = between_banners();
    if (has_room_for_charts())
        room = room_beside_charts(workspace_.view, workspace_.measurements, room, scale());
    return tiling_of(workspace_.view, room, scale());
}

gl::Viewport Screen::pixels_of(const Rect& area) const {
    return render::viewport_of(area, glm::max(window_.size(), 1), window_.size_in_pixels());
}

void Screen::draw_flow(std::span<const Pane> panes, const Tiling& tiling) {
    const ImVec4 background = ImGui::ColorConvertU32ToFloat4(colors::background);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // The first frame skips the flow, whose shaders can take longer to compile than all the rest.
    if (!std::exchange(has_drawn_, true)) return;
    caches_.resize(panes.size());
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const live::Snapshot& snapshot = *panes[i].snapshot;
        if (!snapshot.holds(render::fields_of(panes[i].look.view))) continue;
        const double lead = panes[i].side ? workspace_.live.lead() : 0;
        const Canvas& tile = tiling.tiles()[i];
        renderer_.draw(render::flow_of(snapshot, workspace_.live.serial(), lead), panes[i].look,
                       caches_[i], pixels_of(tile.area()), scale() * window_.pixel_ratio(),
                       tile.visible());
    }
}

} // namespace whorl::ui
