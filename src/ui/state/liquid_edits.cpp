#include "ui/state/liquid_edits.h"

#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/peaks.h"
#include "ui/tools/body_edits.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace whorl::ui {
namespace {

/// In box heights a second squared. The liquid then moves as water does in a tank 2 m high.
constexpr double gravity_per_height = 4.9;

void suit_side_to_liquid(live::LiveSession& live, live::Side side) {
    const Scene scene = live.scene(side);
    const auto set = [&](std::string key, Value value) {
        live.submit(Set{std::move(key), std::move(value)}, side);
    };
    if (scene.engine != Engine::cpu) set("engine", "cpu");
    for (std::size_t k = 0; k < side_count(scene); ++k)
        if (all_edges(scene)[k]->kind == EdgeKind::far_field)
            set(fmt::format("edges.{}.kind", side_names[k]), "slip");
    if (stream_of(scene) != Vec3(0)) set("edges.stream", std::vector{0.0, 0.0});
    for (std::size_t k = 0; k < scene.emitters.list.size(); ++k)
        set(fmt::format("emitter.{}.stop", k), scene.emitters.list[k].start);
    const WithPeaks peaks(scene);
    for (const auto& [key, value] : {std::pair("fluid.vorticity", (*peaks).fluid.vorticity),
                                     {"fluid.fade", (*peaks).fluid.fade},
                                     {"ink.fade", (*peaks).ink.fade}})
        if (value != 0) set(key, 0.0);
    if (!has_gravity(scene))
        set("forces.gravity", std::vector{0.0, -gravity_per_height * scene.domain.size.y});
    set("liquid.enabled", true);
}

} // namespace

std::string_view why_no_liquid(const Scene& scene) {
    return is_3d(scene) ? "A liquid needs a 2D scene." : "";
}

void enable_liquid(live::LiveSession& live) {
    for (const live::Side side : live.sides()) {
        if (live.scene(side).liquid.enabled || is_3d(live.scene(side))) continue;
        live.name_edit("the liquid");
        suit_side_to_liquid(live, side);
        live.widen_edit();
    }
}

void drain_all(live::LiveSession& live) {
    const Vec2 size = live.scene().domain.size;
    live.name_edit("clearing the liquid");
    live.submit(Stir{
        .from = size / 2.0,
        .to = size / 2.0,
        .brush = {
            .radius = glm::length(size), .color = {}, .strength = 0, .ink = 0, .drain = true}});
}

double tilt_of(const Scene& scene) {
    const Vec2 gravity = scene.forces.gravity;
    return gravity == Vec2(0) ? 0 : glm::degrees(std::atan2(-gravity.x, -gravity.y)) + 0.0;
}

void tilt_box(live::LiveSession& live, double degrees) {
    const Scene& scene = live.scene();
    const double given = glm::length((*WithPeaks(scene)).forces.gravity);
    const double strength = given > 0 ? given : gravity_per_height * scene.domain.size.y;
    const double angle = glm::radians(std::round(degrees));
    const auto rounded = [&](double part) { return std::abs(part) < 1e-12 ? 0 : strength * part; };
    live.submit(
        Set{"forces.gravity", std::vector{rounded(-std::sin(angle)), rounded(-std::cos(angle))}});
}

} // namespace whorl::ui
