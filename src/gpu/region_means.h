#pragma once

#include "geometry/cut_cells/fluid_regions.h"
#include "gpu/reader.h"

namespace whorl::gpu {

/// Does for a field on the card what the CPU's `FluidRegions` does for its own.
class RegionMeans {
public:
    RegionMeans(PassFactory& passes, Reader& reader, const FluidRegions& regions, const Grid& grid);

    /// After the regions have changed.
    void update();
    /// Makes `field` zero in solids, and of zero sum in each sealed region.
    /// Returns the largest size that such a sum had.
    double remove(DeviceField& field, gl::RenderTarget& spare);

private:
    const PassFactory& passes_;
    Reader& reader_;
    const FluidRegions& regions_;
    gl::Texture map_;
    List runs_;               ///< Of sealed fluid, cut short so that their sums keep their digits.
    std::vector<int> owners_; ///< The region of each.
    int count_ = 1;
    List means_;
};

} // namespace whorl::gpu
