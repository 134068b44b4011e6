#pragma once

#include <cstdint>
#include <vector>

namespace whorl {

/// 8-bit sRGB, three bytes a pixel, top row first.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

} // namespace whorl
