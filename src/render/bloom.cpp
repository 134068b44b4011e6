#include "render/bloom.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::render {

const gl::Texture& Bloom::glow_of(const gl::Texture& light, glm::bvec2 wraps) {
    const glm::vec2 shape = light.size();
    const glm::ivec2 top =
        shape * std::min(128 / std::min(shape.x, shape.y), 1024 / std::max(shape.x, shape.y));
    const auto size_at = [&](std::size_t level) {
        return glm::max(top >> static_cast<int>(level), 1);
    };

    for (std::size_t level = 0; level < levels_.size(); ++level) {
        levels_[level].begin(size_at(level), wraps);
        shrink_.begin()
            .set("source", level == 0 ? light : levels_[level - 1].texture())
            .set("texel", 1.0F / glm::vec2(size_at(level)))
            .set("knee", level == 0 ? 1.5F : 0.0F)
            .quads();
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t level = levels_.size() - 1; level > 0; --level) {
        levels_[level - 1].begin(size_at(level - 1), wraps);
        spread_.begin().set("source", levels_[level].texture()).quads();
    }
    glDisable(GL_BLEND);
    return levels_[0].texture();
}

} // namespace whorl::render
