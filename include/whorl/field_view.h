#pragma once

#include <cstddef>
#include <span>

namespace whorl {

/// The fields of a simulation. Ink is linear RGB. On the staggered layout `u` has one more column
/// than there are cells and `v` one more row. Those from `divergence` to `gradient_v` are
/// derived from the others and sampled at the centres of the cells.
enum class Quantity {
    u,        ///< length/s, toward +x.
    v,        ///< length/s, toward +y.
    pressure, ///< length²/s², which is for density 1.
    red,      ///< 1 is the full channel, and ink may pile up past it. On the ink's finer grid.
    green,
    blue,
    divergence, ///< 1/s.
    curl,       ///< 1/s, positive anticlockwise.
    residual,   ///< Of the pressure equation, as the divergence that it leaves unanswered, 1/s.
    centred_u,  ///< length/s: the velocity, whatever the layout.
    centred_v,
    raw_u, ///< length/s: the velocity before the latest projection.
    raw_v,
    gradient_u, ///< dt ∇p: the part of it that the projection takes out, as far as it has got.
    gradient_v,
    temperature, ///< In the scene's own unit. On the pressure's grid.
    /// These six are only in 3D, where `curl` is the part about z. Staggered, `w` has one more
    /// layer.
    w,
    centred_w,
    raw_w,
    gradient_w,
    curl_x,
    curl_y,
};

/// Read-only samples of one field, with row 0 at the bottom and layer 0 at the back.
/// It points into the session and owns nothing. Any number of threads may read it until the session
/// is next changed or stepped; to keep it longer, copy the rows.
struct FieldView {
    const float* data = nullptr; ///< The bottom left sample. Rows are padded: see `stride`.
    int columns = 0;
    int rows = 0;
    std::ptrdiff_t stride = 0; ///< Floats from one row to the next.
    int layers = 1;
    std::ptrdiff_t layer_stride = 0; ///< Floats from one layer to the next; 0 in 2D.

    /// As a 2D field. The two members below read layer 0. None of the three checks its bounds.
    [[nodiscard]] FieldView layer(int z) const {
        return {data + z * layer_stride, columns, rows, stride};
    }
    [[nodiscard]] std::span<const float> row(int y) const {
        return {data + y * stride, static_cast<std::size_t>(columns)};
    }
    [[nodiscard]] float operator()(int x, int y) const { return data[y * stride + x]; }
};

} // namespace whorl
