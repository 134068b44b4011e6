#pragma once

#include <cstddef>
#include <span>

namespace whorl {

/// The fields of a simulation. Ink is linear RGB. Divergence is derived from the velocity.
enum class Quantity { u, v, pressure, red, green, blue, divergence };

/// Read-only samples of one field, with row 0 at the bottom.
struct FieldView {
    const float* data = nullptr;
    int columns = 0;
    int rows = 0;
    std::ptrdiff_t stride = 0; ///< Floats from one row to the next.

    [[nodiscard]] std::span<const float> row(int y) const {
        return {data + y * stride, static_cast<std::size_t>(columns)};
    }
    [[nodiscard]] float operator()(int x, int y) const { return data[y * stride + x]; }
};

} // namespace whorl
