#pragma once

#include "method/discretization.h"
#include "method/transport/fluid_volumes.h"

namespace whorl {

/// The control volumes of one scalar, before and after its latest interval of advection.
class ScalarGeometry {
public:
    ScalarGeometry(const ScalarSetup& scalar, const Grid& flow);

    /// The volumes with the bodies at `poses`. They are found again only if those have changed.
    FluidVolumes& volumes_at(std::span<const BodyShape> shapes, std::span<const Pose> poses);
    /// To be called when the shapes change.
    void forget() { is_found_ = false; }

    /// Finds the volumes at both ends of an interval, and the band in between.
    void sweep(std::span<const BodyShape> shapes, const BodySweep& sweep);
    // These hold from then on, until the shapes or the poses change.
    [[nodiscard]] const FluidVolumes& before() const { return before_; }
    [[nodiscard]] const FluidVolumes& after() const { return after_; }
    [[nodiscard]] const BodyImages& images() const { return images_; }
    [[nodiscard]] const SurfaceCells& surface() const { return surface_; }

private:
    void find(std::span<const BodyShape> shapes, const BodySweep& sweep);

    Boundary boundary_;
    int scale_;
    BodyImages images_;
    SurfaceCells surface_;
    FluidVolumes before_;
    FluidVolumes after_;
    std::vector<Pose> poses_; ///< Those of `after_`.
    bool is_found_ = false;
};

/// The pose without the parts that have no effect: a round body's angle, and z in 2D.
[[nodiscard]] Pose effective_pose(Pose pose, const BodyShape& shape, const Grid& grid);

/// Whether the obstacles have the same shapes and starting places in both scenes.
[[nodiscard]] bool have_same_solids(const Scene& one, const Scene& other);

/// The fraction of each cell of the flow's grid that is solid, with the obstacles at `poses`.
[[nodiscard]] Field solid_fractions(const Scene& scene, std::span<const Pose> poses);

} // namespace whorl
