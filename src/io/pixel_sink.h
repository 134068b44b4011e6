#pragma once

#include "geometry/image.h"

#include <span>

namespace whorl::io {

/// Takes a picture's rows in any order. One that is larger than the working size is averaged down
/// as they come, in linear light and weighted by alpha, so it is never held whole.
class PixelSink {
public:
    explicit PixelSink(glm::ivec2 size);

    /// The most that it allocates.
    [[nodiscard]] static std::size_t bytes(glm::ivec2 size);

    /// Pixels of row `y`, as in `Image`: those at `first`, `first + stride` and so on to its end.
    void add(int y, int first, int stride, std::span<const std::uint16_t> rgba);

    /// `orientation` is EXIF's number, from 1 to 8. Any other leaves the picture as it is.
    [[nodiscard]] Image finish(int orientation) &&;

private:
    /// A pixel of the file lies over two of the image: `weight` is its share in `index`.
    struct Spread {
        int index;
        float weight;
        float next_weight;
    };

    [[nodiscard]] Spread spread(int place, int axis) const;

    glm::ivec2 given_;
    glm::ivec2 size_;
    std::vector<std::uint16_t> rgba_;
    // While it averages:
    std::vector<Spread> columns_;
    std::vector<glm::vec4> row_;
    std::vector<glm::vec4> sums_;
};

} // namespace whorl::io
