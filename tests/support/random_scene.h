#pragma once

#include "base/grid.h"
#include "scene/edges.h"
#include "whorl/scene.h"

#include <random>

namespace whorl::test {

/// Generates small scenes in 2D and 3D, with every kind of edge, fixed obstacles, heat, ink and
/// emitters. They have no noise that depends on the grid, and they specify no method.
class RandomScenes {
public:
    explicit RandomScenes(unsigned seed) : random_(seed) {}

    /// Returns a scene with an even number of cells along each axis. If `periodic_along_x`, no
    /// inflow varies along x either.
    [[nodiscard]] Scene next(bool periodic_along_x = false) {
        Scene scene;
        is_3d_ = chance(0.25);
        scene.grid.resolution = is_3d_ ? 12 : 2 * static_cast<int>(between(8, 13));
        box_ = {2 * std::floor(between(6, 16)) / scene.grid.resolution, 1, 10.0 / 12};
        scene.domain = {Vec2(box_), third(box_.z)};
        scene.fluid.viscosity = chance(0.2) ? 0 : std::pow(10, between(-3.5, -1));
        scene.heat = {chance(0.3) ? 0 : std::pow(10, between(-3.5, -1)), between(0.2, 2)};
        scene.ink.weight = chance(0.3) ? between(-1, 1) : 0;
        scene.forces.gravity = {chance(0.3) ? between(-1, 1) : 0, between(-2, 0)};
        scene.forces.z.gravity = third(0);
        scene.pressure.tolerance = 1e-6;
        add_edges(scene, periodic_along_x);
        if (chance(0.5)) scene.obstacles.push_back(obstacle());
        scene.starts = {vortex(), blob()};
        if (chance(0.5)) scene.emitters.list.push_back(emitter());
        return scene;
    }

    [[nodiscard]] double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(random_()) / 0x1p32);
    }
    [[nodiscard]] bool chance(double probability) { return between(0, 1) < probability; }

private:
    [[nodiscard]] Third third(double value) const { return is_3d_ ? Third(value) : Third(); }
    [[nodiscard]] Vec2 position() { return {between(0.3, 0.7) * box_.x, between(0.3, 0.7)}; }

    [[nodiscard]] Edge wall() {
        Edge edge{chance(0.5) ? EdgeKind::slip : EdgeKind::no_slip};
        if (edge.kind == EdgeKind::no_slip && chance(0.4)) edge.speed = between(-1, 1);
        if (chance(0.4)) edge.temperature = between(-1, 1);
        return edge;
    }

    [[nodiscard]] Edge outflow() {
        return {.kind = EdgeKind::outflow,
                .temperature = chance(0.5) ? std::optional(between(-1, 1)) : std::nullopt};
    }

    void add_edges(Scene& scene, bool periodic_along_x) {
        const auto sides = all_edges(scene);
        for (std::size_t low = 0; low < side_count(scene); low += 2) {
            Edge& one = *sides.at(low);
            Edge& other = *sides.at(low + 1);
            if ((periodic_along_x && low == 0) || chance(0.2)) {
                one = other = {EdgeKind::periodic};
                continue;
            }
            const bool has_inflow = chance(0.25);
            const Profile profile =
                !periodic_along_x && chance(0.5) ? Profile::parabolic : Profile::uniform;
            one = has_inflow ? Edge{EdgeKind::inflow, between(0.2, 1), profile, between(-1, 1)}
                             : wall();
            other = has_inflow || chance(0.25) ? outflow() : wall();
            if (chance(0.5)) std::swap(one, other);
        }
    }

    [[nodiscard]] Obstacle obstacle() {
        const Shape round = is_3d_ ? Shape::sphere : Shape::circle;
        return {.shape = chance(0.5) ? round : Shape::box,
                .at = position(),
                .radius = between(0.1, 0.2),
                .size = {between(0.15, 0.35), between(0.15, 0.35)},
                .angle = between(-90, 90),
                .z = {.at = third(between(0.3, 0.5)), .size = third(between(0.2, 0.4))}};
    }

    [[nodiscard]] Start vortex() {
        return {.shape = Pattern::vortex,
                .at = position(),
                .radius = between(0.1, 0.2),
                .swirl = between(-1, 1),
                .z = {.at = third(0.4)}};
    }

    [[nodiscard]] Start blob() {
        return {.shape = is_3d_ ? Pattern::sphere : Pattern::circle,
                .at = position(),
                .radius = between(0.15, 0.28),
                .color = Color{},
                .heat = between(-2, 2),
                .velocity = {between(-1, 1), between(-1, 1)},
                .z = {.at = third(between(0.3, 0.5)), .velocity = third(between(-1, 1))}};
    }

    [[nodiscard]] Emitter emitter() {
        return {.at = position(),
                .radius = between(0.1, 0.15),
                .velocity = Vec2{between(-1, 1), between(-1, 1)},
                .color = {},
                .heat = between(-3, 3),
                .z = {.at = third(between(0.3, 0.5)), .velocity = third(between(-1, 1))}};
    }

    std::mt19937 random_;
    bool is_3d_ = false;
    Vec3 box_{1};
};

} // namespace whorl::test
