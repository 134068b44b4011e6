#pragma once

#include <cstdint>
#include <vector>

namespace whorl {

inline constexpr int largest_picture_side = 16384;

enum class Pixel {
    srgb,
    srgb_alpha, ///< With straight alpha after the blue.
    data8,      ///< Three numbers that are no colour, and so have no gamma.
    data16      ///< The same in two bytes each, the high one first.
};

[[nodiscard]] constexpr int bytes_in(Pixel pixel) {
    return pixel == Pixel::data16 ? 6 : pixel == Pixel::srgb_alpha ? 4 : 3;
}

/// Top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
    Pixel pixel = Pixel::srgb;
};

} // namespace whorl
