#pragma once

#include "gl/texture.h"
#include "render/shaders.h"

#include <array>

namespace whorl::render {

/// The glow around bright ink: blurs of several widths, added up. The widths are shares of the
/// box, so the glow is the same at any resolution and window size.
class Bloom {
public:
    [[nodiscard]] const gl::Texture& glow_of(const gl::Texture& light, glm::bvec2 wraps);

private:
    Shader shrink_{"bloom_shrink.frag"};
    Shader spread_{"bloom_spread.frag"};
    std::array<gl::Target, 6> levels_;
};

} // namespace whorl::render
