#pragma once

#include "method/bodies/rigid/constraint_rows.h"
#include "method/bodies/rigid/interior_point.h"

#include <span>
#include <vector>

namespace whorl {

/// Moves bodies through a time step. It takes strides of a few cells. In each, it finds the
/// contacts that could close, and changes the displacements as little as these and the joints
/// allow. That gives no body any velocity.
class PositionSolver {
public:
    /// As `RigidBodies::advance`.
    void advance(const RigidModel& model, std::span<Body> bodies, std::span<const Motion> driven,
                 double dt);

private:
    /// How a part would move in the whole step if nothing held it.
    struct Path {
        /// The free translations are those of the centre of mass, and the others of the centre.
        Generalised displacement{0};
        bool deflected = false;
    };

    [[nodiscard]] int count_strides(const RigidModel& model);
    void plan_stride(const RigidModel& model, double fraction, double max_travel);
    [[nodiscard]] bool add_rows(const RigidModel& model, std::span<const Contact> contacts);
    [[nodiscard]] double trusted_fraction(const RigidModel& model, std::size_t part);
    void stop_at_impacts(const RigidModel& model, const ConstraintSystem::Island& island);
    [[nodiscard]] bool correct_stride(const RigidModel& model, bool is_last);

    std::vector<Path> paths_;
    std::vector<PartState> states_;
    std::vector<PartState> predicted_;
    /// They are added to the masses in a stride, to keep its corrections where the rows are valid.
    std::vector<Generalised> extra_masses_;
    ContactFinder finder_;
    InteriorPointSolver solver_;
    ConstraintSystem system_; ///< Its velocities are the displacements in one stride.
};

} // namespace whorl
