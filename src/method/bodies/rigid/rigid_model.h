#pragma once

#include "base/grid.h"
#include "geometry/mass_properties.h"
#include "method/bodies/body.h"
#include "method/bodies/rigid/collider.h"
#include "whorl/scene.h"

#include <glm/mat3x3.hpp>

#include <cmath>
#include <memory>
#include <vector>

namespace whorl {

/// In cells. A thinner wall has the mass of this width.
inline constexpr double min_mass_width = 0.1;

/// A mass matrix, or a block of a system of them, which acts on a `Generalised` velocity.
using MassMatrix = glm::dmat3;

/// The mass matrix about the centre of a body whose centre of mass is at `arm` from there.
/// `diagonal` is the mass matrix about the centre of mass.
[[nodiscard]] MassMatrix mass_matrix(Generalised diagonal, Vec2 arm);

/// What is derived from the shape of an obstacle.
struct RigidShape {
    SignedDistance sdf;
    double cell;
    bool has_mass;
    MassProperties mass; ///< It is computed only for a free body, and is then never zero.
    Collider collider;

    RigidShape(const SignedDistance& shape, double cell_side, bool needs_mass);
};

/// The constant properties of an obstacle, or of the box.
struct RigidPart {
    std::shared_ptr<const RigidShape> shape; ///< The box has none.
    double density = 0;
    Generalised freedom{0}; ///< 1 for each part of the motion that is free, and else 0.
    Vec2 start{0, 0};
    double spring = 0;
    double damping = 0;
    double friction = 0;
    double bounce = 0;
    std::vector<Vec2> overlapped_walls; ///< The normals of those that it passes through.
    std::vector<std::size_t> hinged_to; ///< It does not collide with these.

    /// The mass, the mass again and the moment of inertia, at density 1.
    [[nodiscard]] Generalised unit_mass() const {
        return {shape->mass.area, shape->mass.area, shape->mass.inertia};
    }
    /// The mass with a disc's added mass, which estimates how the body resists a force.
    [[nodiscard]] Generalised effective_mass() const { return (density + 1) * unit_mass(); }
    /// A bound on how far a displacement moves the surface.
    [[nodiscard]] double travel_of(Generalised by) const {
        const double reach = shape->collider.reach() + glm::length(shape->mass.centroid);
        return glm::length(Vec2(by)) + std::abs(by.z) * reach;
    }
};

/// A joint with all its defaults filled in.
struct RigidJoint {
    JointKind kind = JointKind::hinge;
    std::size_t a = 0;
    std::size_t b = 0;
    Vec2 anchor_a{0, 0}; ///< In the frame of `a`.
    Vec2 anchor_b{0, 0};
    double length = 0;
    double angle = 0; ///< The angle of `b` less that of `a`, at the start.
    double stiffness = 0;
    double damping = 0;
};

/// A side of the box that bodies cannot pass.
struct BoxWall {
    Vec2 normal{0, 1}; ///< It points into the box.
    double offset = 0; ///< The wall is where dot(normal, position) has this value.
    Vec2 velocity{0, 0};
};

/// All that the dynamics of bodies needs from a scene. It is empty if no body is free.
struct RigidModel {
    /// One for each obstacle, and a last one for the box, whose frame is the world's.
    std::vector<RigidPart> parts;
    std::vector<RigidJoint> joints;
    std::vector<BoxWall> walls;
    Vec2 size{1, 1};
    glm::bvec2 periodic{false, false};
    double cell = 0;
    double step = 0; ///< The scene's time step.

    /// Keeps the shapes that are unchanged.
    void update(const Scene& scene, const Grid& grid);
    void set_walls(const Scene::Edges& edges);
    [[nodiscard]] std::size_t box() const { return parts.size() - 1; }
    /// The shortest vector that differs from `offset` by whole periods.
    [[nodiscard]] Vec2 nearest_image(Vec2 offset) const;
};

/// The state of a part during one call.
struct PartState {
    RigidFrame frame;
    double angle = 0;
    /// The model's, or zero while the body is dragged or if its motion is not finite.
    Generalised freedom{0};
    Vec2 arm{0, 0};    ///< From the centre to the centre of mass.
    double travel = 0; ///< How far its surface may move before contacts are found again.
    bool collides = false;

    [[nodiscard]] static PartState of(const RigidPart& part, const Body& body);
    [[nodiscard]] bool is_free() const { return freedom != Generalised(0); }
};

} // namespace whorl
