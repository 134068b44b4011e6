#pragma once

#include "gl/texture.h"
#include "render/shaders.h"

#include <array>

namespace whorl::render {

/// The shafts of light that bright ink throws outward from the middle of the box.
class Rays {
public:
    [[nodiscard]] const gl::Texture& thrown_by(const gl::Texture& light);

private:
    Shader smear_{"rays.frag"};
    std::array<gl::Target, 2> passes_;
};

} // namespace whorl::render
