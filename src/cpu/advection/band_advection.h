#pragma once

#include "cpu/advection/advect.h"
#include "method/transport/scalar_geometry.h"

#include <array>
#include <vector>

namespace whorl::cpu {

/// The new value of a cell in the band around the bodies, for each channel.
struct BandCell {
    glm::ivec3 at;
    float capacity;
    int region;
    int source_region; ///< The old region that its fluid came from, or `FluidRegions::solid`.
    std::array<float, 3> value;
    /// The range of the old values that it was interpolated from.
    std::array<float, 3> min;
    std::array<float, 3> max;
    bool trusts_kernel; ///< It takes the kernel's value instead, clamped to that range.
};

/// Semi-Lagrangian advection in the band around the bodies, where the kernels would carry a scalar
/// through the surfaces. Each backtrace is made in the frame of the nearest body, with the velocity
/// relative to it, and slides along any surface that it meets. It is then taken to where that body
/// was, and interpolates only between cells that had fluid on its own side.
///
/// It reads `fields` before the kernel has changed them. `transport.velocity` is the state's own.
void advect_band(std::vector<BandCell>& band, std::span<const Field> fields,
                 const ScalarGeometry& geometry, const Transport& transport, const Team& team);

} // namespace whorl::cpu
