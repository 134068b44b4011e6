#include "ui/state/wind_tunnel.h"

#include "analysis/reference.h"
#include "analysis/study_plan.h"
#include "geometry/image.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "scene/scales.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace whorl::ui {
namespace {

Obstacle placed_at(Obstacle body, Vec3 at, const Scene& scene) {
    const double height = scene.domain.size.y;
    const Obstacle unit;
    if (body.radius != unit.radius) body.radius *= height;
    if (body.size != unit.size) body.size *= height;
    if (body.chord != unit.chord) body.chord *= height;
    if (body.z.size) *body.z.size *= height;
    body.at = Vec2(at);
    if (is_3d(scene)) body.z.at = at.z;
    return body;
}

/// It is upstream of the middle, and a little off the grid's line of symmetry, so that shedding
/// starts by itself.
Vec3 place_in_stream(const Scene& scene) {
    const Grid grid = velocity_grid(scene);
    const Vec3 stream = free_stream(scene);
    const Vec3 heading = stream == Vec3(0) ? stream : glm::normalize(stream);
    return grid.extent() * (0.5 - 3.0 / 14 * heading) + Vec3(0, 0.36 * grid.h, 0);
}

} // namespace

bool is_wind_tunnel(const Scene& scene) {
    return has_edge(scene, EdgeKind::far_field) && stream_of(scene) != Vec3(0);
}

std::vector<TunnelShape> tunnel_shapes(const Scene& scene) {
    if (is_3d(scene))
        return {{"Sphere", {.shape = Shape::sphere, .radius = 1.0 / 6}},
                {"Cube", {.shape = Shape::box, .size = Vec2(0.3), .z = {.size = 0.3}}}};
    return {{"Cylinder", {.radius = 1.0 / 12}},
            {"Square", {.shape = Shape::box, .size = Vec2(1.0 / 6)}},
            {"Ellipse", {.shape = Shape::ellipse, .size = {1.0 / 3, 1.0 / 6}}},
            {"Airfoil", {.shape = Shape::airfoil, .chord = 0.5, .naca = "2412", .angle = 6}}};
}

void set_viscosity(live::LiveSession& live, double viscosity) {
    const double diffusion = analysis::diffusion_at_viscosity(live.scene(), viscosity);
    live.submit(Set{"fluid.viscosity", viscosity});
    const bool was_accepted = live.scene().fluid.viscosity == viscosity;
    if (was_accepted && diffusion != live.scene().heat.diffusion)
        live.submit(Set{"heat.diffusion", diffusion});
}

void set_reynolds_number(live::LiveSession& live, std::size_t body, double reynolds) {
    const double product = analysis::starting_speed_times_length(live.scene(), body);
    if (reynolds > 0 && product > 0) set_viscosity(live, product / reynolds);
}

void replace_bodies(live::LiveSession& live, std::optional<Obstacle> body) {
    const Scene before = live.scene();
    live.end_edit();
    live.name_edit("the body in the tunnel");
    for (std::size_t k = before.obstacles.size(); k-- > 0;)
        live.submit(Remove{ObjectKind::obstacle, k});
    if (body) {
        if (!before.obstacles.empty()) body->temperature = before.obstacles.front().temperature;
        live.submit(Put{placed_at(*body, place_in_stream(before), before)});
        set_reynolds_number(live, 0, analysis::starting_readout(before, 0).reynolds);
    }
    live.end_edit();
}

void set_heated(live::LiveSession& live, std::size_t body, bool heated) {
    const std::string key = fmt::format("obstacle.{}.temperature", body);
    if (!heated) return live.submit(Set{key, "insulated"});
    live.submit(Set{key, temperature_scalar.background(live.scene()) + 1});
    if (live.scene().heat.diffusion == 0)
        live.submit(Set{"heat.diffusion", live.scene().fluid.viscosity / analysis::prandtl_of_air});
}

void set_tunnel_walls(live::LiveSession& live, EdgeKind kind) {
    const Vec3 stream = free_stream(live.scene());
    for (std::size_t side = 0; side < side_count(live.scene()); ++side)
        if (stream[static_cast<int>(side / 2)] == 0)
            live.submit(Set{fmt::format("edges.{}.kind", side_names[side]),
                            std::string(edge_kinds.at(static_cast<std::size_t>(kind)).word)});
}

Obstacle body_from_file(const Artwork& file) {
    if (file.image->mesh)
        return {.shape = Shape::mesh, .size = {0.8, 0.4}, .z = {.size = 0.5}, .file = file};
    return {.shape = Shape::airfoil, .chord = 0.5, .angle = 6, .file = file};
}

void add_body(live::LiveSession& live, const Obstacle& body) {
    live.end_edit();
    live.submit(Put{placed_at(body, velocity_grid(live.scene()).extent() / 2.0, live.scene())});
    live.end_edit();
}

Scene tunnel_around(const Obstacle& mesh) {
    Scene scene;
    scene.title = "Wind tunnel in 3D";
    scene.domain = {{2, 1}, 1};
    scene.grid.resolution = 40;
    scene.edges.stream = {0.5, 0}, scene.edges.z.stream = 0;
    for (Edge* edge : all_edges(scene)) edge->kind = EdgeKind::far_field;
    scene.obstacles = {placed_at(mesh, place_in_stream(scene), scene)};
    scene.starts = {};
    for (const auto& [y, color] :
         {std::pair(0.42, Color{0.3F, 0.8F, 1}), {0.58, Color{1, 0.55F, 0.25F}}})
        scene.emitters.list.push_back({.at = {0.08, y},
                                       .radius = 0.035,
                                       .velocity = {},
                                       .color = color,
                                       .rate = 30,
                                       .z = {.at = 0.5}});
    return analysis::with_reynolds_number(ready_to_run(std::move(scene)), 0, 100);
}

} // namespace whorl::ui
