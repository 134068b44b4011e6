#pragma once

#include "geometry/image.h"

#include <span>

namespace whorl::io {

/// Builds an `Image` from a decoder's rows, which may come in any order. A picture larger than
/// `working_picture_side` is box-filtered down as the rows arrive, in linear light and weighted by
/// alpha, so that it is never in memory at full size.
class Downsampler {
public:
    explicit Downsampler(glm::ivec2 size);

    /// An upper bound on the memory that a picture of this size needs.
    [[nodiscard]] static std::size_t bytes(glm::ivec2 size);

    /// Adds the 16-bit RGBA pixels of row `y` at the columns `first`, `first + stride` and so on.
    void add(int y, int first, int stride, std::span<const std::uint16_t> rgba);

    /// Returns the image, rotated and mirrored for the EXIF `orientation` if that is 2 to 8.
    [[nodiscard]] Image finish(int orientation) &&;

private:
    /// Along one axis, a source pixel overlaps at most the output pixels `index` and `index + 1`.
    struct Overlap {
        int index;
        float weight;
        float next_weight;
    };

    [[nodiscard]] Overlap overlap(int position, int axis) const;

    glm::ivec2 source_size_;
    glm::ivec2 size_;
    std::vector<std::uint16_t> rgba_;
    // These are used only for a picture that is scaled down.
    std::vector<Overlap> columns_;
    std::vector<glm::vec4> row_;
    std::vector<glm::vec4> sums_;
};

} // namespace whorl::io
