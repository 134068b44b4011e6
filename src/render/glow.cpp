#include "render/glow.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {

const gl::Texture& Glow::bloom(const DrawContext& context, const gl::Texture& light,
                               glm::bvec2 periodic, const gl::Texture* more_light) {
    const glm::vec2 shape = light.size();
    const glm::ivec2 top =
        shape * std::min(128 / std::min(shape.x, shape.y), 1024 / std::max(shape.x, shape.y));
    const auto size_at = [&](std::size_t level) {
        return glm::max(top >> static_cast<int>(level), 1);
    };

    for (std::size_t level = 0; level < levels_.size(); ++level) {
        levels_[level].begin(size_at(level), periodic);
        const bool adds = level == 0 && more_light;
        context.begin("bloom.frag", "canvas.vert", "", adds ? "#define ADDS\n" : "")
            .set("more_light", adds ? *more_light : light)
            .set("source", level == 0 ? light : levels_[level - 1].texture())
            .set("spread", 0.75F * (1.0F / glm::vec2(size_at(level))))
            .set("downsamples", 1)
            .set("knee", level == 0 ? 1.5F : 0.0F)
            .quads();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t level = levels_.size() - 1; level > 0; --level) {
        levels_[level - 1].begin(size_at(level - 1), periodic);
        context.begin("bloom.frag")
            .set("source", levels_[level].texture())
            .set("spread", 1.0F / glm::vec2(size_at(level)))
            .set("downsamples", 0)
            .quads();
    }
    glDisable(GL_BLEND);
    return levels_[0].texture();
}

const gl::Texture& Glow::rays(const DrawContext& context, const gl::Texture& light) {
    constexpr float long_stride = 0.1F;
    const glm::vec2 shape = light.size();
    const glm::ivec2 size = glm::clamp(shape * (256 / std::sqrt(shape.x * shape.y)), 1.0F, 2048.0F);
    for (const bool first : {true, false}) {
        ray_passes_[first ? 0 : 1].begin(size, {false, false});
        context.begin("rays.frag")
            .set("source", first ? light : ray_passes_[0].texture())
            .set("stride", first ? long_stride / 8 : long_stride)
            .set("knee", first ? 1.5F : 0.0F)
            .quads();
    }
    return ray_passes_[1].texture();
}

} // namespace whorl::render
