#include "method/transport/scalar_geometry.h"

#include "scene/dimensions.h"
#include "scene/kinematics.h"

#include <algorithm>
#include <utility>

namespace whorl {

ScalarGeometry::ScalarGeometry(const ScalarSetup& scalar, const Grid& flow)
    : boundary_(scalar.boundary), scale_(scalar.grid.rows / flow.rows), surface_(scalar.grid),
      before_(scalar.grid, boundary_), after_(scalar.grid, boundary_) {}

FluidVolumes& ScalarGeometry::volumes_at(std::span<const BodyShape> shapes,
                                         std::span<const Pose> poses) {
    if (!is_found_ || !std::ranges::equal(poses, poses_)) find(shapes, {poses});
    return after_;
}

void ScalarGeometry::sweep(std::span<const BodyShape> shapes, const BodySweep& sweep) {
    std::swap(before_, volumes_at(shapes, sweep.from));
    find(shapes, sweep);
}

void ScalarGeometry::find(std::span<const BodyShape> shapes, const BodySweep& sweep) {
    is_found_ = false;
    images_.place(after_.grid(), boundary_, scale_, shapes, sweep);
    after_.find(images_, surface_);
    poses_.assign(sweep.to.begin(), sweep.to.end());
    is_found_ = true;
}

Pose effective_pose(Pose pose, const BodyShape& shape, const Grid& grid) {
    return {pose.at, shape.is_round ? 0 : pose.angle, grid.is_3d() ? pose.z : 0};
}

bool have_same_solids(const Scene& one, const Scene& other) {
    return std::ranges::equal(one.obstacles, other.obstacles,
                              [](const Obstacle& a, const Obstacle& b) {
                                  return kinematics_at(a, 0).pose == kinematics_at(b, 0).pose &&
                                         SignedDistance(a) == SignedDistance(b);
                              });
}

Field solid_fractions(const Scene& scene, std::span<const Pose> poses) {
    const Discretization setup(scene);
    const std::vector<BodyShape> shapes = shapes_of(scene.obstacles, is_3d(scene));
    BodyImages images;
    images.place(setup.flow, setup.neumann_boundary(), 1, shapes, {poses});
    SurfaceCells surface(setup.flow);
    FluidVolumes volumes(setup.flow, setup.neumann_boundary());
    volumes.find(images, surface);
    return volumes.solid_fractions();
}

} // namespace whorl
