#pragma once

#include "whorl/objects.h"

#include <cstdint>
#include <string>
#include <vector>

namespace whorl {

struct Image {
    int width = 0;
    int height = 0;
    /// sRGB and straight alpha, four numbers a pixel, top row first.
    std::vector<std::uint16_t> rgba;
    /// A PNG or JPEG file that decodes to just these pixels. Documents carry it.
    std::string file;
    /// The absolute path that it was read from, if it was.
    std::string origin;
};

} // namespace whorl
