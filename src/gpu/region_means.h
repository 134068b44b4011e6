#pragma once

#include "cpu/solids/regions.h"
#include "gpu/reader.h"

namespace whorl::gpu {

/// Does for a field on the card what the CPU's `Regions` does for its own.
class RegionMeans {
public:
    RegionMeans(Kit& kit, Reader& reader, const cpu::Regions& regions, const Grid& grid);

    /// After the regions have changed.
    void update();
    /// Makes `field` zero in solids, and of zero sum in each sealed region.
    /// Returns the largest size that such a sum had.
    double remove(Field& field, gl::Target& spare);

private:
    const Kit& kit_;
    Reader& reader_;
    const cpu::Regions& regions_;
    gl::Texture map_;
    List runs_;               ///< Of sealed fluid, cut short so that their sums keep their digits.
    std::vector<int> owners_; ///< The region of each.
    int count_ = 1;
    List means_;
};

} // namespace whorl::gpu
