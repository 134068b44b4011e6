#pragma once

#include "geometry/cut_cells/fluid_regions.h"
#include "gpu/device/readback.h"

namespace whorl::gpu {

/// Subtracts a field's mean in each sealed region of fluid. With only Neumann boundaries, the
/// Poisson equation needs a right-hand side of zero sum, and leaves the pressure's constant free.
class RegionMeans {
public:
    RegionMeans(PassFactory& passes, Readback& readback, const FluidRegions& regions,
                const Grid& grid);

    /// Uploads the regions after they have changed.
    void update();
    /// Also sets solid cells to zero. Returns the largest magnitude of a region's sum before.
    double remove(DeviceField& field, gl::RenderTarget& spare);

private:
    const PassFactory& passes_;
    Readback& readback_;
    const FluidRegions& regions_;
    gl::Texture cell_regions_;
    ListTexture runs_;             ///< Runs of sealed cells, short enough to sum in float32.
    std::vector<int> run_regions_; ///< The region of each run.
    int region_count_ = 1;
    ListTexture means_;
};

} // namespace whorl::gpu
