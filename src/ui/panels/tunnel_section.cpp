#include "analysis/study_plan.h"
#include "scene/dimensions.h"
#include "scene/keys/options.h"
#include "ui/charts/tunnel_plots.h"
#include "ui/panels/sections.h"
#include "ui/state/wind_tunnel.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/numbers.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::ui {
namespace {

void tunnel_shape_buttons(live::LiveSession& live, ToolState& tools, Measurements& measurements,
                          ActionRunner actions) {
    const std::vector<Obstacle>& bodies = live.scene().obstacles;
    const bool is_plain = bodies.size() == 1 && bodies[0].file.name.empty();
    const Shape present = is_plain ? bodies[0].shape : Shape::mesh;
    RowLayout row(is_3d(live.scene()) ? 4 : 3);
    for (const auto& [name, body] : tunnel_shapes(live.scene())) {
        if (button(name, row.next(), present == body.shape, colors::fill)) {
            tools.editor.clear();
            replace_bodies(live, body);
            measurements.charts.second_quantity = body.shape == Shape::circle
                                                      ? BodyQuantity::drag_curve
                                                      : BodyQuantity::surface_pressure;
        }
        tooltip("Put this shape in the stream, in place of what is there, at the same Reynolds "
                "number.");
    }
    if (button("Draw", row.next())) {
        tools.editor.clear();
        if (!bodies.empty())
            measurements.charts.reynolds_to_keep =
                analysis::starting_readout(live.scene(), 0).reynolds;
        replace_bodies(live, std::nullopt);
        tools.choose_tool(Tool::obstacle);
        tools.choose_shape(ObstacleShape::freehand);
        tools.options.fills_loops = true;
        measurements.charts.second_quantity = BodyQuantity::surface_pressure;
    }
    tooltip("Empty the tunnel, and draw a shape of your own in it.");
    action_button("Import shape", actions, row.next(), false, "File…");
}

/// Draws the drag and the other figures, as means over the last period of shedding.
void tunnel_figures(const live::MeasurementLog& log, const BodyReadout& now, std::size_t body) {
    const double seconds =
        now.frequency > 0 ? 1 / now.frequency : 2 * now.reference_length / now.reference_speed;
    const auto mean = [&](double BodyReadout::* member) {
        return log.mean_of(body, member, seconds).value_or(now.*member);
    };
    const double cd = mean(&BodyReadout::cd);
    const double earlier =
        log.mean_of(body, &BodyReadout::cd, seconds,
                    std::max(seconds, 8 * now.reference_length / now.reference_speed))
            .value_or(0);
    write(fmt::format("Drag CD  {:.3f}", cd), colors::forces[0], Font::title);
    tooltip("The drag coefficient, as a mean over the last period of shedding.");
    const bool settles = std::abs(cd - earlier) > 0.005 * std::abs(cd);
    if (settles || now.drag_error > notable_drag_error) {
        ImGui::SameLine();
        const bool is_coarse = now.drag_error > notable_drag_error;
        write(fmt::format("{}{}{}", is_coarse ? "± " + drag_error_text(now) : "",
                          is_coarse && settles ? ", " : "", settles ? "still changing" : ""),
              colors::warning, Font::small);
        tooltip(fmt::format("With {:.0f} cells along the body, the grid is likely to change the "
                            "drag by {}. A study that refines the grid measures that.",
                            now.cells, drag_error_text(now)));
    }
    const auto line = [](const std::string& left, const std::string& right, const char* help) {
        ImGui::BeginGroup();
        write(left, colors::text, Font::small);
        ImGui::SameLine(points(148));
        write(right, colors::text, Font::small);
        ImGui::EndGroup();
        tooltip(help);
    };
    const auto three = [&](double BodyReadout::* member) {
        return fmt::format("{:.3f}", std::round(1000 * mean(member)) / 1000 + 0.0);
    };
    line("of pressure  " + three(&BodyReadout::cd_pressure),
         "of friction  " + three(&BodyReadout::cd_friction),
         "The two parts of the drag coefficient.");
    line("lift CL  " + three(&BodyReadout::cl), "moment CM  " + three(&BodyReadout::cm),
         "The lift and the pitching moment, nose up. An airfoil's is about its quarter chord.");
    line(now.strouhal > 0 ? fmt::format("Strouhal number  {:.3f}", now.strouhal)
                          : "no regular shedding",
         now.nusselt != 0 ? "Nusselt number  " + short_number(mean(&BodyReadout::nusselt)) : "",
         "The frequency of shedding, and a heated body's heat flow, with no dimensions.");
}

void tunnel_body_controls(live::LiveSession& live, ToolState& tools, std::size_t body) {
    if (live.scene().obstacles[body].shape == Shape::airfoil) angle_of_attack(tools);
    bool heated = live.scene().obstacles[body].temperature.has_value();
    if (toggle("Heated", heated,
               "Hold the body a degree above the stream, and measure its Nusselt number."))
        set_heated(live, body, heated);
    ImGui::SameLine();
}

void tunnel_walls_list(live::LiveSession& live) {
    const EdgeKind present =
        stream_of(live.scene()).y == 0 ? live.scene().edges.top.kind : live.scene().edges.left.kind;
    const auto label = [](EdgeKind kind) {
        return edge_kinds.at(static_cast<std::size_t>(kind)).label;
    };
    if (!begin_list("##walls", "Sides", label(present), item_width(1)))
        return tooltip("Walls along the stream squeeze it past the body, and raise the drag.");
    for (const EdgeKind kind : {EdgeKind::far_field, EdgeKind::slip, EdgeKind::no_slip})
        if (list_item(static_cast<int>(kind), label(kind), kind == present))
            set_tunnel_walls(live, kind);
    ImGui::EndCombo();
}

} // namespace

void tunnel_section(live::LiveSession& live, ToolState& tools, Measurements& measurements,
                    const PanelState& panels, ActionRunner actions) {
    if (!is_wind_tunnel(live.scene())) {
        action_button("Wind tunnel", actions, item_width(1), true, "Start a wind tunnel");
        return;
    }
    tunnel_shape_buttons(live, tools, measurements, actions);
    if (std::optional<double>& kept = measurements.charts.reynolds_to_keep;
        kept && !live.scene().obstacles.empty() && !ImGui::IsAnyMouseDown()) {
        const double now = analysis::starting_readout(live.scene(), 0).reynolds;
        if (std::abs(now - *kept) > 1e-6 * now) set_reynolds_number(live, 0, *kept);
        kept.reset();
    }
    const std::size_t body = measurements.charted_body();
    const std::vector<BodyReadout>& bodies = live.snapshot().readouts.bodies;
    if (body < std::min(bodies.size(), live.scene().obstacles.size()) &&
        bodies[body].reference_length * bodies[body].reference_speed > 0) {
        reynolds_control(live, measurements, true);
        tunnel_figures(measurements.logs[measurements.edited()], bodies[body], body);
        tunnel_body_controls(live, tools, body);
    } else {
        write("Draw a shape in the stream, or pick one.", colors::muted);
    }
    tunnel_walls_list(live);
    box_size_control(live);
    scene_control("grid.resolution", live);
    RowLayout row(3);
    action_button("Study", actions, row.next(), panels.study_shown, "Study…");
    action_button("Spectrum", actions, row.next(), measurements.charts.spectrum);
    action_button("Save CSV", actions, row.next());
}

} // namespace whorl::ui
