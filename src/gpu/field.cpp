#include "gpu/field.h"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace whorl::gpu {
namespace {

/// Calls `work(band, room for its floats)` for a few rows at a time.
template <class Work>
void in_bands(glm::ivec2 size, int floats, const Work& work) {
    constexpr int height = 64;
    std::vector<float> band(static_cast<std::size_t>(size.x) * height * floats);
    for (int y = 0; y < size.y; y += height)
        work(gl::Viewport{{0, y}, {size.x, std::min(height, size.y - y)}}, band.data());
}

/// Calls `visit(float, channel, x, y)` for each float of a band that stands for a cell's.
template <class Visit>
void for_each_float(const gl::Viewport& band, int channels, float* texels, const Visit& visit) {
    const std::ptrdiff_t floats = channels == 1 ? 1 : 4;
    for (int j = 0; j < band.size.y; ++j, texels += band.size.x * floats)
        for (int k = 0; k < channels; ++k)
            for (int i = 0; i < band.size.x; ++i)
                visit(texels[i * floats + k], k, i - 1, band.corner.y + j - 1);
}

template <class Value>
void upload_values(int channels, const Value& value, const gl::Texture& to) {
    const bool half = to.format() == GL_R16F || to.format() == GL_RGBA16F;
    const float largest = half ? 65504 : std::numeric_limits<float>::max();
    in_bands(to.size(), channels == 1 ? 1 : 4, [&](const gl::Viewport& band, float* texels) {
        for_each_float(band, channels, texels, [&](float& texel, int k, int x, int y) {
            texel = std::clamp(value(k, x, y), -largest, largest);
        });
        to.upload(texels, channels == 1 ? GL_RED : GL_RGBA, band);
    });
}

template <class Value>
void download_values(const gl::RenderTarget& from, int channels, const Value& value) {
    from.bind();
    in_bands(from.texture().size(), channels == 1 ? 1 : 4,
             [&](const gl::Viewport& band, float* texels) {
                 glReadPixels(0, band.corner.y, band.size.x, band.size.y,
                              channels == 1 ? GL_RED : GL_RGBA, GL_FLOAT, texels);
                 for_each_float(band, channels, texels,
                                [&](float texel, int k, int x, int y) { value(k, x, y) = texel; });
             });
}

} // namespace

Patch Lattice::reach_of(Patch patch) const {
    for (const int axis : {0, 1}) {
        const bool at_low = patch.low[axis] <= 1;
        const bool at_high = patch.high[axis] >= cells()[axis];
        const bool around = boundary[axis].periodic && (at_low || at_high);
        if (at_low || around) patch.low[axis] = -1;
        if (at_high || around) patch.high[axis] = cells()[axis] + 1;
    }
    return patch;
}

void upload(std::span<const Field> channels, DeviceField& to) {
    upload_values(
        static_cast<int>(channels.size()),
        [&](int k, int x, int y) { return channels[k].row(y)[x]; }, to.sheet.texture());
}

void upload(const RedBlackField& values, DeviceField& to) {
    upload_values(
        1, [&](int, int x, int y) { return values(x, y); }, to.sheet.texture());
}

void download(const gl::RenderTarget& from, std::span<Field> channels) {
    download_values(from, static_cast<int>(channels.size()),
                    [&](int k, int x, int y) -> float& { return channels[k].row(y)[x]; });
}

void download(const gl::RenderTarget& from, RedBlackField& values) {
    download_values(from, 1, [&](int, int x, int y) -> float& { return values(x, y); });
}

TexelBlock::TexelBlock(Patch patch, glm::vec4 blank)
    : patch_(patch), blank_(blank), outside_(blank) {
    const glm::ivec2 size = patch.high - patch.low;
    texels_.assign(static_cast<std::size_t>(size.x) * size.y, blank);
}

glm::vec4& TexelBlock::operator[](glm::ivec2 cell) {
    if (any(lessThan(cell, patch_.low)) || any(greaterThanEqual(cell, patch_.high)))
        return outside_ = blank_;
    const glm::ivec2 own = cell - patch_.low;
    return texels_[static_cast<std::size_t>(own.y) * (patch_.high.x - patch_.low.x) + own.x];
}

void TexelBlock::upload(const gl::Texture& to) const {
    to.upload(&texels_.front().x, GL_RGBA, texels_of(patch_));
}

} // namespace whorl::gpu
