#pragma once

#include <cstddef>
#include <span>

namespace whorl {

/// The fields of a simulation. On the staggered (MAC) layout, `u` has one more column than there
/// are cells, `v` one more row and `w` one more layer. The divergence, the vorticity, the residual
/// and the `centred_`, `raw_` and `gradient_` vectors are derived, and sampled at the cell centres.
enum class Quantity {
    u,        ///< length/s, toward +x.
    v,        ///< length/s, toward +y.
    pressure, ///< length²/s²: the kinematic pressure, p / density.
    red,      ///< Ink in linear RGB, on the ink's finer grid. It may exceed 1.
    green,
    blue,
    divergence, ///< 1/s.
    curl,       ///< 1/s: the vorticity about z, positive anticlockwise.
    residual,   ///< 1/s: the residual of the Poisson equation, scaled as a divergence.
    centred_u,  ///< length/s: the velocity at the cell centres, on either layout.
    centred_v,
    /// The time means since `measure.from`, at the cell centres. Until then, the present values.
    mean_u,
    mean_v,
    mean_pressure,
    mean_temperature,
    /// The RMS of the fluctuations about those means. Until then, zero.
    rms_u,
    rms_v,
    rms_pressure,
    rms_temperature,
    raw_u, ///< length/s: the velocity before the latest projection.
    raw_v,
    gradient_u, ///< length/s: dt ∇p, which the projection subtracts, for the current p.
    gradient_v,
    /// The density of a liquid's particles, which is 1 inside it and ½ at its surface, and their
    /// foam.
    liquid_density,
    foam,
    temperature,    ///< In the scene's own unit, on the same grid as the pressure.
    fuel,           ///< On that grid too.
    dark_ink,       ///< On the ink's grid: the part of the ink's amount that gives no light.
    absorbance_red, ///< On the ink's grid: the optical depths of dye in three bands of light.
    absorbance_green,
    absorbance_blue,
    liquid, ///< The share of each cell that a liquid fills, from 0 to 1.
            /// The remaining eight exist only in 3D. `curl_x` and `curl_y` are the vorticity about
            /// x and y.
    w,
    centred_w,
    mean_w,
    rms_w,
    raw_w,
    gradient_w,
    curl_x,
    curl_y,
};

/// A read-only view of one field's samples, with row 0 at the bottom and layer 0 at the back. It
/// points into the session and owns nothing. Any number of threads may read it until the session is
/// next changed or stepped; to keep the values longer, copy the rows.
struct FieldView {
    const float* data = nullptr; ///< The bottom left sample. Rows are padded: see `stride`.
    int columns = 0;
    int rows = 0;
    std::ptrdiff_t stride = 0; ///< Floats from one row to the next.
    int layers = 1;
    std::ptrdiff_t layer_stride = 0; ///< Floats from one layer to the next; 0 in 2D.

    /// One layer as a 2D field. `row` and `()` read layer 0. None of the three checks its bounds.
    [[nodiscard]] FieldView layer(int z) const {
        return {data + z * layer_stride, columns, rows, stride};
    }
    [[nodiscard]] std::span<const float> row(int y) const {
        return {data + y * stride, static_cast<std::size_t>(columns)};
    }
    [[nodiscard]] float operator()(int x, int y) const { return data[y * stride + x]; }
};

} // namespace whorl
