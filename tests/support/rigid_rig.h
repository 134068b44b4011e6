#pragma once

#include "method/bodies/rigid/rigid_bodies.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace whorl::test {

/// Steps free bodies without a fluid. Each has an added mass equal to its area instead.
struct RigidRig {
    Scene scene;
    Grid grid{256, 128, 1.0 / 128};
    RigidBodies dynamics;
    std::vector<Body> bodies;
    double time = 0;

    RigidRig() { scene.domain.size = grid.size(); }

    /// Gravity that gives a body of density 3 the acceleration `g` downward.
    void pull_down(double g) { scene.forces.gravity = {0, -2 * g}; }

    Obstacle& add(Shape shape, Vec2 at, std::optional<double> density = 3) {
        Obstacle& obstacle = scene.obstacles.emplace_back();
        obstacle.shape = shape;
        obstacle.at = at;
        obstacle.density = density;
        return obstacle;
    }

    void start() {
        dynamics.set_scene(scene, grid);
        bodies.resize(scene.obstacles.size());
        const std::vector<Motion> motions = driven();
        for (std::size_t k = 0; k < bodies.size(); ++k) bodies[k].motion = motions[k];
    }

    [[nodiscard]] std::vector<Motion> driven() const {
        std::vector<Motion> motions;
        motions.reserve(scene.obstacles.size());
        for (const Obstacle& o : scene.obstacles)
            motions.push_back(
                {pose_of(o).displaced({o.velocity * time, 0}, glm::radians(o.spin * time)),
                 Vec3(o.velocity, 0), glm::radians(o.spin)});
        return motions;
    }

    void step(int count = 1) {
        std::vector<FluidTerms> fluid(bodies.size());
        for (std::size_t k = 0; k < bodies.size(); ++k) {
            const MassProperties& mass = dynamics.mass_properties(k);
            fluid[k].inertia = {mass.area, mass.area, mass.inertia};
        }
        for (; count > 0; --count) {
            time += scene.time.step;
            dynamics.advance(bodies, driven(), scene.time.step);
            dynamics.assemble(bodies, fluid, scene.forces.gravity, scene.time.step);
            for (std::size_t k = 0; k < bodies.size(); ++k) {
                const Generalised change = dynamics.change_without_pressure()[k];
                bodies[k].motion.velocity += Vec3(change.x, change.y, 0);
                bodies[k].motion.spin += change.z;
            }
        }
    }

    [[nodiscard]] Vec2 at(std::size_t k) const { return bodies[k].motion.pose.at; }
    [[nodiscard]] Vec2 velocity(std::size_t k) const { return bodies[k].motion.velocity; }
    [[nodiscard]] double top_speed() const {
        double speed = 0;
        for (const Body& body : bodies) speed = std::max(speed, glm::length(body.motion.velocity));
        return speed;
    }
};

} // namespace whorl::test
