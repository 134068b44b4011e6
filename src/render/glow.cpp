#include "render/glow.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {

const gl::Texture& Glow::bloom(const gl::Texture& light, glm::bvec2 periodic) {
    const glm::vec2 shape = light.size();
    const glm::ivec2 top =
        shape * std::min(128 / std::min(shape.x, shape.y), 1024 / std::max(shape.x, shape.y));
    const auto size_at = [&](std::size_t level) {
        return glm::max(top >> static_cast<int>(level), 1);
    };

    for (std::size_t level = 0; level < levels_.size(); ++level) {
        levels_[level].begin(size_at(level), periodic);
        downsample_.begin()
            .set("source", level == 0 ? light : levels_[level - 1].texture())
            .set("texel", 1.0F / glm::vec2(size_at(level)))
            .set("knee", level == 0 ? 1.5F : 0.0F)
            .quads();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t level = levels_.size() - 1; level > 0; --level) {
        levels_[level - 1].begin(size_at(level - 1), periodic);
        upsample_.begin().set("source", levels_[level].texture()).quads();
    }
    glDisable(GL_BLEND);
    return levels_[0].texture();
}

const gl::Texture& Glow::rays(const gl::Texture& light) {
    constexpr float long_stride = 0.1F;
    const glm::vec2 shape = light.size();
    const glm::ivec2 size = glm::clamp(shape * (256 / std::sqrt(shape.x * shape.y)), 1.0F, 2048.0F);
    ray_passes_[0].begin(size, {false, false});
    radial_blur_.begin()
        .set("source", light)
        .set("stride", long_stride / 8)
        .set("knee", 1.5F)
        .quads();
    ray_passes_[1].begin(size, {false, false});
    radial_blur_.begin()
        .set("source", ray_passes_[0].texture())
        .set("stride", long_stride)
        .set("knee", 0.0F)
        .quads();
    return ray_passes_[1].texture();
}

} // namespace whorl::render
