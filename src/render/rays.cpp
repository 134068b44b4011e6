#include "render/rays.h"

#include <glm/common.hpp>

#include <cmath>

namespace whorl::render {

const gl::Texture& Rays::thrown_by(const gl::Texture& light) {
    constexpr float long_stride = 0.1F;
    const glm::vec2 shape = light.size();
    const glm::ivec2 size = glm::clamp(shape * (256 / std::sqrt(shape.x * shape.y)), 1.0F, 2048.0F);
    passes_[0].begin(size, {false, false});
    smear_.begin().set("source", light).set("stride", long_stride / 8).set("knee", 1.5F).quads();
    passes_[1].begin(size, {false, false});
    smear_.begin()
        .set("source", passes_[0].texture())
        .set("stride", long_stride)
        .set("knee", 0.0F)
        .quads();
    return passes_[1].texture();
}

} // namespace whorl::render
