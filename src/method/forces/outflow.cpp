#include "method/forces/outflow.h"

#include <algorithm>
#include <cmath>

namespace whorl {
namespace {

/// Calls `work(component, sample, inward speed)` for the samples beside `side`. The normal
/// component comes last, so `work` may change the samples.
template <class Work>
void for_samples_beside(int side, const Velocity& velocity, const Work& work) {
    const int axis = side / 2;
    const int axes = static_cast<int>(velocity.size());
    const bool staggered = is_staggered(velocity);
    // On a staggered grid the normal sample is the last cell's inner face, which the outer copies.
    const glm::ivec3 to_normal = staggered && side % 2 == 0 ? step_along(axis) : glm::ivec3(0);
    const auto inward_at = [&](glm::ivec3 cell) {
        const float speed = velocity[axis][cell + to_normal];
        return std::max(side % 2 == 0 ? speed : -speed, 0.0F);
    };
    for (int i = 1; i <= axes; ++i) {
        const int k = (axis + i) % axes;
        for_faces_on(side, velocity[0].grid(), [&](glm::ivec3 cell) {
            cell[axis] -= side % 2;
            if (k == axis) return work(k, cell + to_normal, inward_at(cell));
            const glm::ivec3 other = staggered ? cell - step_along(k) : cell;
            work(k, cell, (inward_at(cell) + inward_at(other)) / 2);
        });
    }
}

/// Calls `work(component, face, the face before it)` for the faces on the outflows.
template <class Work>
void for_outflow_faces(const Velocity& velocity, const Work& work) {
    for (int side = 0; side < 2 * std::ssize(velocity); ++side) {
        const int axis = side / 2;
        if (!velocity[axis].boundary()[axis].has_outflow_face(side % 2)) continue;
        for_faces_on(side, velocity[0].grid(),
                     [&](glm::ivec3 face) { work(axis, face, face - toward_side(side)); });
    }
}

} // namespace

void apply_backflow_damping(Velocity& velocity, const Boundary& pressure_boundary, double dt) {
    const auto rate = static_cast<float>(dt / velocity[0].grid().h);
    for (int side = 0; side < max_sides; ++side) {
        if (!pressure_boundary.is_dirichlet(side)) continue;
        for_samples_beside(side, velocity, [&](int k, glm::ivec3 sample, float inward) {
            velocity[k][sample] /= 1 + rate * inward;
        });
        for (Field& component : velocity) component.fill_ghosts();
    }
}

void add_backflow_damping(Velocity& to, const Velocity& velocity, const Boundary& pressure_boundary,
                          double factor) {
    const auto rate = static_cast<float>(factor / velocity[0].grid().h);
    for (int side = 0; side < max_sides; ++side) {
        if (!pressure_boundary.is_dirichlet(side)) continue;
        for_samples_beside(side, velocity, [&](int k, glm::ivec3 sample, float inward) {
            to[k][sample] -= rate * inward * velocity[k][sample];
        });
    }
}

OutflowExcess::OutflowExcess(const Velocity& velocity) {
    for_outflow_faces(velocity, [&](int, glm::ivec3, glm::ivec3) { excess_.push_back(0); });
}

void OutflowExcess::save(const Velocity& velocity, double dt) {
    const auto rate = static_cast<float>(dt / velocity[0].grid().h);
    auto next = excess_.begin();
    for_outflow_faces(velocity, [&](int k, glm::ivec3 face, glm::ivec3 inner) {
        // A forward Euler step of the decay, with its overshoot limited past a CFL number of 1.5.
        const float speed = velocity[k][face];
        *next++ = (speed - velocity[k][inner]) * std::max(1 - rate * std::abs(speed), -0.5F);
    });
}

void OutflowExcess::restore(Velocity& velocity) const {
    auto next = excess_.begin();
    for_outflow_faces(velocity, [&](int k, glm::ivec3 face, glm::ivec3 /*inner*/) {
        velocity[k][face] += *next++;
    });
}

} // namespace whorl
