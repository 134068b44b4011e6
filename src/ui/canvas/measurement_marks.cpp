#include "ui/canvas/overlays.h"

#include "geometry/signed_distance.h"
#include "render/flow.h"
#include "scene/dimensions.h"
#include "scene/scales.h"
#include "ui/canvas/canvas_painter.h"
#include "ui/charts/plot.h"
#include "ui/widgets/text.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

void draw_tag(ImDrawList& list, ImVec2 middle, std::string_view text, ImU32 color) {
    const ImVec2 size = size_of(text, Font::small);
    const ImVec2 half(size.x / 2 + points(4), size.y / 2 + points(1));
    list.AddRectFilled({middle.x - half.x, middle.y - half.y},
                       {middle.x + half.x, middle.y + half.y}, faded(colors::backing, 215),
                       points(4));
    write_at(list, {middle.x, middle.y - size.y / 2}, 0.5F, text, color, Font::small);
}

/// Returns the force that scales the arrows where there are no coefficients: the 90th percentile of
/// the largest force in recent steps.
double typical_force(const live::MeasurementLog& log) {
    std::vector<double> forces{1e-6};
    const auto entries = log.entries();
    for (const auto& entry : entries.last(std::min<std::size_t>(entries.size(), 600))) {
        double largest = 1e-6;
        for (const auto& [id, body] : entry.bodies)
            largest = std::max(largest, std::hypot(body.drag, body.lift));
        forces.push_back(largest);
    }
    const auto rank = forces.begin() + std::ssize(forces) * 9 / 10;
    std::nth_element(forces.begin(), rank, forces.end());
    return *rank;
}

Vec2 in_window(const Canvas& canvas, const std::optional<live::SlicePlane>& plane, Vec3 at) {
    return plane ? canvas.to_window(plane->point_in_plane(at), plane->height_of(at))
                 : canvas.to_window({at.x, at.y});
}

/// Returns the bodies whose forces are logged, at the positions where they are drawn.
std::vector<live::Snapshot::Body> measured_bodies(const live::Snapshot& snapshot) {
    std::vector<live::Snapshot::Body> all;
    for (const live::Snapshot::Body& solid : snapshot.solids)
        if (solid.index < live::MeasurementLog::max_objects) all.push_back(solid);
    if (snapshot.plane) return all;
    const render::Flow flow = render::flow_of(snapshot, 0, 0);
    for (std::size_t i = 0; i < std::min({flow.bodies.size(), flow.obstacles.size(),
                                          live::MeasurementLog::max_objects});
         ++i)
        all.push_back({i, flow.obstacles[i], {flow.wrapped(flow.bodies[i].at)}});
    return all;
}

/// Draws an arc with an arrowhead about `centre`, which sweeps that many radians anticlockwise.
Vec2 draw_arc(const CanvasPainter& painter, Vec2 centre, double radius, double from, double sweep,
              ImU32 color) {
    const auto at = [&](double angle) {
        return centre + radius * Vec2(std::cos(angle), -std::sin(angle));
    };
    const double head = std::copysign(std::min(points(11) / radius, std::abs(sweep)), sweep);
    constexpr int pieces = 24;
    std::vector<Vec2> path(pieces + 1);
    for (int i = 0; i <= pieces; ++i) path[i] = at(from + (sweep - head) * i / pieces);
    painter.window_line(path, color);
    painter.window_arrow(path.back(), at(from + sweep) - path.back(), color);
    return at(from + sweep);
}

/// Draws the torque on a body, and a free body's velocity and spin. `force_scale` is the window
/// length of a unit force. The arrows of the motion show how far it goes in a quarter of a second.
void draw_motion(const CanvasPainter& painter, const BodyReadout& body, bool is_free, Vec2 centre,
                 double radius, double force_scale) {
    const auto arc = [&](double from, double sweep, const char* name, ImU32 color) {
        const double outside = radius + points(10);
        if (std::abs(sweep) * outside < points(5)) return;
        const Vec2 tip =
            draw_arc(painter, centre, outside, from, std::clamp(sweep, -2.5, 2.5), color);
        draw_tag(painter.list, to_imgui(centre + (tip - centre) * (1 + points(24) / outside)), name,
                 color);
    };
    // The torque's arc is as long as the arrow of a force that gives it at the body's radius.
    arc(2.4, body.torque * force_scale * painter.canvas.scale() / (radius * radius), "torque",
        colors::torque);
    if (!is_free) return;
    constexpr double seconds = 0.25;
    arc(-0.8, glm::radians(body.spin) * seconds, "spin", colors::motion);
    const Vec2 arrow = Vec2(body.u, -body.v) * seconds * painter.canvas.scale();
    const double length = glm::length(arrow);
    painter.window_arrow(centre, arrow, colors::motion);
    if (length > points(12))
        draw_tag(painter.list, to_imgui(centre + arrow * (1 + points(20) / length)), "velocity",
                 colors::motion);
}

void draw_forces(ImDrawList& list, const Canvas& canvas, const Pane& pane, const glm::dmat3& axes,
                 const Measurements& measurements) {
    const std::vector<BodyReadout>& bodies = pane.snapshot->readouts.bodies;
    const double typical = typical_force(measurements.logs.at(index_of(*pane.side)));
    const double longest = std::min<double>(points(220), 0.36 * canvas.area().size.y);
    const std::optional<live::SlicePlane>& plane = pane.snapshot->plane;
    // Returns the direction in the window of the drag or the lift.
    const auto direction = [&](Vec3 at, int axis) {
        const Vec3 step = axes[axis] / canvas.scale();
        return plane ? in_window(canvas, plane, at + step) - in_window(canvas, plane, at)
                     : Vec2(axes[axis].x, -axes[axis].y);
    };
    for (const auto& [i, obstacle, pose] : measured_bodies(*pane.snapshot)) {
        const BodyReadout& body = bodies[i];
        const Vec2 force(body.drag, body.lift);
        const Vec2 size = has_coefficients(body) ? Vec2(body.cd, body.cl) : force / typical;
        if (!std::isfinite(glm::length(size) + body.torque)) continue;
        const Vec3 centre(pose.at, pose.z);
        const Vec2 from = in_window(canvas, plane, centre);
        const auto [low, high] = SignedDistance(obstacle).bounds({});
        const double across = glm::distance(low, high) * canvas.scale();
        const double unit = std::max<double>(0.6 * across, points(40));
        const Vec2 shown = size * std::min(unit, longest / glm::length(size));
        const bool is_charted = i == std::min(measurements.charts.body, bodies.size() - 1);
        if (is_charted && !plane)
            draw_motion({list, canvas}, body, obstacle.density.has_value(), from,
                        std::max<double>(0.36 * across, points(6)),
                        glm::length(shown) / std::max(glm::length(force), 1e-30));
        for (const int axis : {0, 1}) {
            const Vec2 arrow = shown[axis] * direction(centre, axis);
            CanvasPainter{list, canvas}.window_arrow(from, arrow, colors::forces.at(axis));
            if (!is_charted) continue;
            // The label goes beyond the tip, and clear of the other label when both arrows are
            // short.
            const double length = glm::length(arrow);
            const double clear = std::max<double>(length, points(12)) + points(axis == 0 ? 22 : 12);
            if (length > points(3))
                draw_tag(list, to_imgui(from + arrow * (clear / length)),
                         axis == 0 ? "drag" : "lift", colors::forces.at(axis));
        }
    }
}

void draw_separation_points(ImDrawList& list, const Canvas& canvas,
                            const live::Snapshot& snapshot) {
    for (const SurfacePoint& point : snapshot.surface) {
        if (point.kind != SurfacePoint::Kind::separation || snapshot.plane) continue;
        const ImVec2 at = to_imgui(canvas.to_window(point.at));
        list.AddCircleFilled(at, points(4.5F), CanvasPainter::shadow);
        list.AddCircleFilled(at, points(3), colors::text);
    }
}

void draw_probes(ImDrawList& list, const Canvas& canvas,
                 const std::optional<live::SlicePlane>& plane, std::span<const Probe> probes) {
    const Rect& area = canvas.area();
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const ImU32 color = probe_color(i);
        const Vec2 at = in_window(canvas, plane, position_3d(probes[i].at, probes[i].z.at));
        if (probes[i].to) {
            const Vec2 to = in_window(canvas, plane, position_3d(*probes[i].to, probes[i].z.to));
            CanvasPainter{list, canvas}.window_line({at, to}, color);
        } else {
            list.AddCircle(to_imgui(at), points(5), CanvasPainter::shadow, 0, points(4));
            list.AddCircle(to_imgui(at), points(5), color, 0, points(1.8F));
        }
        const Vec2 margin(points(13));
        const Vec2 tag = at + margin * Vec2(1, -1);
        const Vec2 inside = glm::min(glm::max(tag, area.corner + margin), area.end() - margin);
        if (glm::distance(tag, inside) < 4 * margin.x)
            draw_tag(list, to_imgui(inside), std::to_string(i + 1), color);
    }
}

} // namespace

void draw_measurement_marks(const live::LiveSession& live, const ViewState& view,
                            const Measurements& measurements, const Tiling& tiling) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const std::vector<Pane> panes = view.panes();

    for (std::size_t i = 0; i < panes.size(); ++i) {
        if (!panes[i].side) continue;
        const Canvas& canvas = tiling.tiles().at(i);
        list.PushClipRect(to_imgui(canvas.area().corner), to_imgui(canvas.area().end()), true);
        if (measurements.charts.shown)
            draw_probes(list, canvas, panes[i].snapshot->plane, live.scene(*panes[i].side).probes);
        if (measurements.charts.forces)
            draw_forces(list, canvas, panes[i], wind_axes(live.scene(*panes[i].side)),
                        measurements);
        draw_separation_points(list, canvas, *panes[i].snapshot);
        list.PopClipRect();
    }
}

} // namespace whorl::ui
