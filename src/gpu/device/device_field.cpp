#include "gpu/device/device_field.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <limits>

namespace whorl::gpu {
namespace {

enum class Transfer { upload, download };

/// Copies between a texture and `sample(channel, x, y)`, through a buffer of a few rows.
template <Transfer Direction, class Sample>
void transfer(const gl::RenderTarget& target, std::size_t channels, const Sample& sample) {
    constexpr int band_rows = 64;
    const gl::Texture& texture = target.texture();
    const glm::ivec2 size = texture.size();
    const GLenum layout = channels == 1 ? GL_RED : GL_RGBA;
    const std::size_t floats = channels == 1 ? 1 : 4;
    const bool half = texture.format() == GL_R16F || texture.format() == GL_RGBA16F;
    const float largest = half ? 65504 : std::numeric_limits<float>::max();
    std::vector<float> band(floats * size.x * band_rows);
    if (Direction == Transfer::download) target.bind();
    for (int y = 0; y < size.y; y += band_rows) {
        const int rows = std::min(band_rows, size.y - y);
        if (Direction == Transfer::download)
            glReadPixels(0, y, size.x, rows, layout, GL_FLOAT, band.data());
        for (int j = 0; j < rows; ++j)
            for (std::size_t k = 0; k < channels; ++k)
                for (int i = 0; i < size.x; ++i) {
                    float& texel = band[(j * size.x + i) * floats + k];
                    if constexpr (Direction == Transfer::download)
                        sample(k, i - 1, y + j - 1) = texel;
                    else
                        texel = std::clamp(sample(k, i - 1, y + j - 1), -largest, largest);
                }
        if (Direction == Transfer::upload)
            texture.upload(band.data(), layout, {{0, y}, {size.x, rows}});
    }
}

} // namespace

Patch FieldSpec::with_dependent_ghosts(Patch patch) const {
    for (const int axis : {0, 1}) {
        const bool at_low = patch.low[axis] <= 1;
        const bool at_high = patch.high[axis] >= cells()[axis];
        const bool wraps = boundary[axis].periodic && (at_low || at_high);
        if (at_low || wraps) patch.low[axis] = -1;
        if (at_high || wraps) patch.high[axis] = cells()[axis] + 1;
    }
    return patch;
}

void upload(std::span<const Field> channels, DeviceField& to) {
    transfer<Transfer::upload>(to.target, channels.size(),
                               [&](auto k, int x, int y) { return channels[k].row(y)[x]; });
}

void upload(const RedBlackField& values, DeviceField& to) {
    transfer<Transfer::upload>(to.target, 1, [&](auto, int x, int y) { return values(x, y); });
}

void download(const gl::RenderTarget& from, std::span<Field> channels) {
    const auto sample = [&](auto k, int x, int y) -> float& { return channels[k].row(y)[x]; };
    transfer<Transfer::download>(from, channels.size(), sample);
}

void download(const gl::RenderTarget& from, RedBlackField& values) {
    transfer<Transfer::download>(from, 1,
                                 [&](auto, int x, int y) -> float& { return values(x, y); });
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
