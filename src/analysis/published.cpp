#include "analysis/published.h"

#include "analysis/reference.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::analysis {
namespace {

bool is_close(double a, double b) {
    return std::abs(a - b) <= 0.005 * std::abs(b);
}

/// A profile of the velocity component `axis`, along a line that crosses the box normal to it.
struct Line {
    std::string_view source;
    int axis;
    bool anywhere; ///< If false, the line must pass through the centre of the box.
    std::vector<Vec2> points;
};

/// Whether anything other than the boundary conditions and thermal buoyancy acts on the flow.
bool has_other_forcing(const Scene& scene) {
    const auto acts = [](const Emitter& emitter) {
        return !emitter.formulas.empty() || emitter.velocity || emitter.swell != 0 ||
               emitter.heat != 0;
    };
    return !scene.formulas.empty() || !scene.obstacles.empty() || wind_of(scene) != Vec3(0) ||
           scene.forces.turbulence > 0 || scene.fluid.fade > 0 || scene.heat.fade > 0 ||
           (scene.ink.weight != 0 && gravity_of(scene) != Vec3(0)) ||
           (scene.emitters.enabled && std::ranges::any_of(scene.emitters.list, acts));
}

bool is_walled_square(const Scene& scene) {
    const Grid grid = velocity_grid(scene);
    const auto sides = all_edges(scene);
    return grid.columns == grid.rows && scene.edges.left.speed == 0 &&
           scene.edges.right.speed == 0 && scene.edges.bottom.speed == 0 &&
           (!grid.is_3d() || (grid.layers == grid.rows && scene.edges.back.speed == 0 &&
                              scene.edges.front.speed == 0)) &&
           std::all_of(sides.begin(), sides.begin() + std::ptrdiff_t{2} * grid.axes(),
                       [](const Edge* edge) { return edge->kind == EdgeKind::no_slip; });
}

void add_lid_driven(const Scene& scene, std::vector<Line>& lines) {
    if (scene.heat.expansion != 0 && gravity_of(scene) != Vec3(0)) return;
    const double lid = scene.edges.top.speed;
    for (const CavityLine& line : cavity_lines) {
        if (line.axes != axes_of(scene) ||
            !is_close(lid * scene.domain.size.y / scene.fluid.viscosity, line.reynolds))
            continue;
        const auto same = std::ranges::find_if(lines, [&](const Line& other) {
            return other.source == line.source && other.axis == line.axis;
        });
        Line& into = same != lines.end()
                         ? *same
                         : lines.emplace_back(Line{line.source, line.axis, false, {}});
        for (const Vec2 point : line.points) into.points.emplace_back(point.x, point.y * lid);
    }
}

void add_heated(const Scene& scene, std::vector<Line>& lines) {
    const auto& [left, right, bottom, top, back, front, stream, z] = scene.edges;
    const double diffusivity = scene.heat.diffusion;
    if (!left.temperature || !right.temperature || bottom.temperature || top.temperature ||
        top.speed != 0 || scene.forces.gravity.x != 0 ||
        !is_close(scene.fluid.viscosity, prandtl_of_air * diffusivity))
        return;
    const double side = scene.domain.size.y;
    const double rayleigh = -scene.forces.gravity.y * scene.heat.expansion *
                            (*left.temperature - *right.temperature) * std::pow(side, 3) /
                            (scene.fluid.viscosity * diffusivity);
    for (const HeatedCavity& cavity : heated_cavities) {
        for (int axis = 0; axis < 2 && is_close(rayleigh, cavity.rayleigh); ++axis) {
            const Vec2 peak = cavity.peaks[axis] * Vec2(1, diffusivity / side);
            lines.push_back({de_vahl_davis,
                             axis,
                             false,
                             // The flow is symmetric about the centre.
                             {peak, {1 - peak.x, -peak.y}}});
        }
    }
}

/// Developed channel flow: the sum of Couette's linear profile and Poiseuille's parabola.
void add_channel(const Scene& scene, std::vector<Line>& lines) {
    const auto& [left, right, bottom, top, back, front, stream, z] = scene.edges;
    const bool has_inflow = left.kind == EdgeKind::inflow;
    if (bottom.kind != EdgeKind::no_slip || top.kind != EdgeKind::no_slip ||
        !(has_inflow || left.kind == EdgeKind::periodic) || scene.forces.gravity != Vec2(0, 0))
        return;
    const double mean = left.speed * (left.profile == Profile::parabolic ? 2.0 / 3 : 1);
    const double bulge = has_inflow ? 6 * (mean - (bottom.speed + top.speed) / 2) : 0;
    Line& line = lines.emplace_back(Line{"Exact, once developed", 0, true, {}});
    for (int k = 0; k <= 10; ++k) {
        const double y = k / 10.0;
        line.points.emplace_back(y, std::lerp(bottom.speed, top.speed, y) + bulge * y * (1 - y));
    }
}

bool runs_along(const Probe& probe, const Line& line, const Grid& grid) {
    if (!probe.to) return false;
    for (const Third z : {probe.z.at, probe.z.to})
        if (z && std::abs(*z - grid.extent().z / 2) > grid.h / 2) return false;
    Vec2 from(0, 0);
    from[line.axis] = line.anywhere ? probe.at[line.axis] : grid.size()[line.axis] / 2;
    Vec2 to = grid.size();
    to[line.axis] = from[line.axis];
    return glm::distance(probe.at, from) + glm::distance(*probe.to, to) < grid.h;
}

} // namespace

std::vector<PublishedProfile> published_profiles(const Scene& scene) {
    if (has_other_forcing(scene) || scene.fluid.viscosity == 0) return {};
    std::vector<Line> lines;
    if (is_walled_square(scene)) add_lid_driven(scene, lines);
    if (is_walled_square(scene) && !is_3d(scene)) add_heated(scene, lines);
    if (!is_3d(scene)) add_channel(scene, lines);
    std::vector<PublishedProfile> profiles;
    for (std::size_t k = 0; k < scene.probes.size(); ++k)
        for (const Line& line : lines)
            if (runs_along(scene.probes[k], line, velocity_grid(scene)))
                profiles.push_back({k, line.axis == 0 ? &Sample::u : &Sample::v,
                                    std::string(line.source), line.points});
    return profiles;
}

} // namespace whorl::analysis
