#pragma once

#include <cstdint>
#include <vector>

namespace whorl {

inline constexpr int max_picture_side = 16384;

/// The format of a picture's pixels.
enum class Pixel {
    srgb,
    srgb_alpha, ///< RGBA, with straight (not premultiplied) alpha.
    data8,      ///< Three bytes of linear data, with no gamma.
    data16      ///< Three 16-bit big-endian numbers of linear data.
};

[[nodiscard]] constexpr int bytes_in(Pixel pixel) {
    return pixel == Pixel::data16 ? 6 : pixel == Pixel::srgb_alpha ? 4 : 3;
}

/// A picture in memory, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
    Pixel pixel = Pixel::srgb;
};

} // namespace whorl
