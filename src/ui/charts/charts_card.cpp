#include "ui/charts/charts_card.h"

#include "scene/dimensions.h"
#include "ui/charts/chart.h"
#include "ui/charts/tunnel_plots.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>

namespace whorl::ui {
namespace {

// The smallest size of one chart, and the width of a button, in points.
constexpr double min_width = 330;
constexpr double min_chart_height = 250;
constexpr float chart_button_width = 84;

Rect charts_area(const ViewState& view, const Rect& room, double ui_scale) {
    const Vec2 box = view.picture_shape();
    const Vec2 fitted = box * std::min(room.size.x / box.x, room.size.y / box.y);
    // The charts also take space that the picture cannot use.
    const Vec2 wanted =
        glm::clamp(room.size - fitted, Vec2(min_width + 40, min_chart_height + 20) * ui_scale,
                   Vec2(560, 400) * ui_scale);
    const Vec2 taken = glm::round(
        glm::min(wanted, (view.panes().size() > 1 ? Vec2(0.36, 0.3) : Vec2(0.5)) * room.size));
    const Vec2 left = room.size - taken;
    // On a phone that lies on its side, a strip along the bottom would be too low for a plot.
    const bool is_low = room.size.y < 420 * ui_scale && room.size.x > 560 * ui_scale;
    if (!is_low && std::min(room.size.x / box.x, left.y / box.y) >=
                       std::min(left.x / box.x, room.size.y / box.y))
        return {room.corner + Vec2(0, left.y), {room.size.x, taken.y}};
    return {room.corner + Vec2(left.x, 0), {taken.x, room.size.y}};
}

Rect floating_area(const Rect& room, Vec2 corner, double ui_scale) {
    const double margin = 8 * ui_scale;
    const Vec2 free = room.size - 2 * margin - Vec2(0, 44 * ui_scale); // Notices show below it.
    const Vec2 size =
        glm::round(glm::min(Vec2(min_width + 40, min_chart_height + 30) * ui_scale, free));
    return {glm::round(room.corner + margin + corner * (free - size)), size};
}

void quantity_list(const live::LiveSession& live, Measurements& measurements, std::size_t probe,
                   float width) {
    const ProbeQuantity& shown = measurements.charts.quantity_of(probe, live.scene());
    if (!begin_list("##quantity", shown.name, "", width)) return tooltip("What this probe plots.");
    for (std::size_t i = 0; i < probe_quantities_for(is_3d(live.scene())).size(); ++i)
        if (list_item(static_cast<int>(i), probe_quantities[i].name,
                      &probe_quantities[i] == &shown))
            measurements.charts.picked[probe] = i;
    ImGui::EndCombo();
}

void body_list(ChartSettings& charts, BodyQuantity& quantity, std::size_t body, std::size_t count,
               float width) {
    const auto shown = static_cast<std::size_t>(quantity);
    if (!begin_list("##body", body_quantity_names.at(shown), "", width))
        return tooltip("What this chart plots. Select an obstacle to plot that one.");
    for (std::size_t i = 0; i < body_quantity_names.size(); ++i)
        if (list_item(static_cast<int>(i), body_quantity_names[i], i == shown))
            quantity = static_cast<BodyQuantity>(i);
    if (count > 1) {
        ImGui::Separator();
        if (list_item(-1, "Next obstacle", false)) charts.body = (body + 1) % count;
    }
    ImGui::EndCombo();
}

/// Draws one chart. Those of the body come first, then the spectrum, and then those of the probes.
void draw_chart(const live::LiveSession& live, Measurements& measurements, std::size_t index,
                const Rect& area, bool controls) {
    // The title's line is as high as the list beside it, which is higher for a finger.
    const ImVec2 low = to_imgui(area.corner + Vec2(0, uses_touch() ? points(14) : 0));
    const ImVec2 high = to_imgui(area.end());
    const float width = points(116);
    ImGui::SetCursorScreenPos({high.x - width, static_cast<float>(area.corner.y)});
    ImGui::Dummy({0, 0}); // ImGui wants an item wherever its cursor has been.
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(index));
    const std::size_t of_body = measurements.body_chart_count();
    const std::size_t before_probes = of_body + (measurements.charts.spectrum ? 1 : 0);
    if (index < of_body) {
        const std::size_t count =
            std::min(live.snapshot().readouts.bodies.size(), live::MeasurementLog::max_objects);
        const std::size_t body = std::min(measurements.charts.body, count - 1);
        BodyQuantity& quantity =
            index == 0 ? measurements.charts.body_quantity : *measurements.charts.second_quantity;
        draw_plot(body_plot(live, measurements, body, quantity), low, high);
        if (controls) body_list(measurements.charts, quantity, body, count, width);
    } else if (index < before_probes) {
        draw_plot(spectrum_plot(measurements.spectrum), low, high);
    } else {
        const std::size_t probe = index - before_probes;
        draw_plot(probe_plot(live, measurements, probe), low, high);
        if (controls) quantity_list(live, measurements, probe, width);
    }
    ImGui::PopID();
}

void charts_contents(const live::LiveSession& live, Measurements& measurements,
                     ActionRunner actions, const Rect& area, bool controls) {
    const Vec2 pad(points(14), points(10));
    // The buttons take their space from the card's longer side.
    const bool wide = area.size.x > 2 * area.size.y;
    const Vec2 buttons = wide ? Vec2(points(chart_button_width) + pad.x, 0)
                              : Vec2(0, ImGui::GetFrameHeight() + pad.y);
    const Vec2 room = area.size - Vec2(pad.x, 0) - (controls ? buttons : Vec2(0));
    const std::size_t count = measurements.chart_count();
    const Vec2 fits = room / Vec2(points(min_width), points(min_chart_height));
    const int axis = fits.x > fits.y ? 0 : 1;
    const std::size_t shown =
        std::clamp<std::size_t>(static_cast<std::size_t>(std::max(fits[axis], 0.0)), 1, count);
    // `first_chart` itself is not clamped, since a new probe gets its chart a moment later.
    const std::size_t first = std::min(measurements.charts.first_chart, count - shown);
    Vec2 pitch = room;
    pitch[axis] /= static_cast<double>(shown);
    pitch.y = std::min<double>(pitch.y, points(440));
    for (std::size_t i = 0; i < shown; ++i) {
        Vec2 corner = area.corner + pad;
        corner[axis] += static_cast<double>(i) * pitch[axis];
        draw_chart(live, measurements, first + i, {glm::floor(corner), glm::floor(pitch - pad)},
                   controls);
    }
    if (!controls) return;

    const float width = points(chart_button_width);
    Vec2 at = area.corner + (wide ? Vec2(room.x + pad.x, pad.y) : Vec2(pad.x, room.y));
    const auto next_button = [&] {
        ImGui::SetCursorScreenPos(to_imgui(at));
        at += wide ? Vec2(0, ImGui::GetFrameHeightWithSpacing()) : Vec2(width + points(6), 0);
    };
    next_button();
    action_button("Save CSV", actions, width);
    next_button();
    action_button("Charts", actions, width, false, "Hide");
    if (shown == count) return;
    next_button();
    if (button(fmt::format("{} more###more", count - shown).c_str(), width))
        measurements.charts.first_chart = first + shown == count ? 0 : first + shown;
    tooltip("Show the next charts.");
}

} // namespace

Rect room_beside_charts(const ViewState& view, const Measurements& measurements, const Rect& room,
                        double ui_scale) {
    if (!measurements.needs_room_for_charts() || measurements.charts.floating_corner) return room;
    const Rect area = charts_area(view, room, ui_scale);
    return {room.corner,
            room.size - (area.size.x < room.size.x ? Vec2(area.size.x, 0) : Vec2(0, area.size.y))};
}

Rect charts_card(const live::LiveSession& live, const ViewState& view, Measurements& measurements,
                 ActionRunner actions, const Rect& room, double ui_scale, bool controls) {
    if (!measurements.shows_charts()) return {};
    const std::optional<Vec2> corner = measurements.charts.floating_corner;
    const Rect area =
        corner ? floating_area(room, *corner, ui_scale) : charts_area(view, room, ui_scale);
    begin_bar("Charts", area, colors::banner, {0, 0});
    charts_contents(live, measurements, actions, area, controls);
    ImGui::End();
    return area;
}

} // namespace whorl::ui
