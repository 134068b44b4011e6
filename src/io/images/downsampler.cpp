#include "io/images/downsampler.h"

#include "base/color.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::io {
namespace {

glm::ivec2 working_size(glm::ivec2 size) {
    const double fraction = std::min(1.0, double{working_picture_side} / std::max(size.x, size.y));
    return glm::max(glm::ivec2(glm::round(Vec2(size) * fraction)), 1);
}

std::size_t pixels_in(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * size.y;
}

/// Converts linear light to 16-bit sRGB, the inverse of `srgb_to_linear_table`. sRGB is nearly
/// linear in the square root of the light, so a small table over that is accurate.
std::uint16_t code_of_light(float light) {
    constexpr int steps = 4096;
    static const std::vector<float> table = [] {
        std::vector<float> codes(steps + 2);
        for (int i = 0; i < steps + 2; ++i)
            codes[i] = 0xffff * from_linear(std::pow(i / double{steps}, 2)).red;
        return codes;
    }();
    const float position = std::sqrt(std::min(light, 1.0F)) * steps;
    const auto below = static_cast<std::size_t>(position);
    const float fraction = position - static_cast<float>(below);
    return static_cast<std::uint16_t>(
        std::lrint(table[below] + fraction * (table[below + 1] - table[below])));
}

/// Applies an EXIF orientation. Some reverse the columns or rows, and 5 to 8 then transpose.
Image upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool swapped = orientation > 4;
    const bool reverse_columns = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool reverse_rows =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image image{.width = swapped ? stored.height : stored.width,
                .height = swapped ? stored.width : stored.height,
                .rgba = std::vector<std::uint16_t>(stored.rgba.size())};
    const std::uint16_t* pixel = stored.rgba.data();
    for (int y = 0; y < stored.height; ++y) {
        for (int x = 0; x < stored.width; ++x, pixel += 4) {
            std::size_t across = reverse_columns ? stored.width - 1 - x : x;
            std::size_t down = reverse_rows ? stored.height - 1 - y : y;
            if (swapped) std::swap(across, down);
            std::copy_n(pixel, 4, &image.rgba[4 * (down * image.width + across)]);
        }
    }
    return image;
}

} // namespace

Downsampler::Downsampler(glm::ivec2 size) : source_size_(size), size_(working_size(size)) {
    if (size_ == source_size_) {
        rgba_.resize(4 * pixels_in(size_));
        return;
    }
    columns_.reserve(source_size_.x);
    for (int x = 0; x < source_size_.x; ++x) columns_.push_back(overlap(x, 0));
    row_.resize(size_.x);
    // There is one spare row, to which the last source row adds a weight of zero.
    sums_.assign(pixels_in(size_ + glm::ivec2(0, 1)), glm::vec4(0));
}

std::size_t Downsampler::bytes(glm::ivec2 size) {
    return pixels_in(working_size(size) + 1) * (sizeof(glm::vec4) + 4 * sizeof(std::uint16_t));
}

void Downsampler::add(int y, int first, int stride, std::span<const std::uint16_t> rgba) {
    const std::uint16_t* pixel = rgba.data();
    if (sums_.empty()) {
        std::uint16_t* const row = &rgba_[4 * pixels_in({size_.x, y})];
        for (std::ptrdiff_t x = first; x < source_size_.x; x += stride, pixel += 4)
            std::copy_n(pixel, 4, row + 4 * x);
        return;
    }
    const std::span<const float> light = srgb_to_linear_table();
    std::ranges::fill(row_, glm::vec4(0));
    for (int x = first; x < source_size_.x; x += stride, pixel += 4) {
        const glm::vec4 value = static_cast<float>(pixel[3]) *
                                glm::vec4(light[pixel[0]], light[pixel[1]], light[pixel[2]], 1);
        const Overlap& across = columns_[x];
        row_[across.index] += across.weight * value;
        if (across.next_weight > 0) row_[across.index + 1] += across.next_weight * value;
    }
    const Overlap down = overlap(y, 1);
    glm::vec4* const sums = &sums_[pixels_in({size_.x, down.index})];
    for (int x = 0; x < size_.x; ++x) {
        sums[x] += down.weight * row_[x];
        sums[x + size_.x] += down.next_weight * row_[x];
    }
}

Image Downsampler::finish(int orientation) && {
    if (!sums_.empty()) {
        const std::vector<glm::vec4> sums = std::move(sums_);
        rgba_.resize(4 * pixels_in(size_));
        for (std::size_t i = 0; i < pixels_in(size_); ++i) {
            const float alpha = sums[i].a;
            for (int k = 0; k < 3 && alpha > 0; ++k)
                rgba_[4 * i + k] = code_of_light(sums[i][k] / alpha);
            rgba_[4 * i + 3] = static_cast<std::uint16_t>(std::min(std::lrint(alpha), 0xffffL));
        }
    }
    return upright({.width = size_.x, .height = size_.y, .rgba = std::move(rgba_)}, orientation);
}

// The arithmetic is exact, in units where a source pixel is `size_` long and an output pixel is
// `source_size_` long.
Downsampler::Overlap Downsampler::overlap(int position, int axis) const {
    const int from = position * size_[axis];
    const int index = from / source_size_[axis];
    const int inside = std::min(size_[axis], (index + 1) * source_size_[axis] - from);
    const auto whole = static_cast<float>(source_size_[axis]);
    return {index, static_cast<float>(inside) / whole,
            static_cast<float>(size_[axis] - inside) / whole};
}

} // namespace whorl::io
