#pragma once

#include "gl/texture.h"
#include "render/draw_context.h"

#include <array>

namespace whorl::render {

/// The light that bright ink spreads around itself. Each result lasts until the next call.
class Glow {
public:
    /// The sum of blurs of several widths. The widths are fractions of the box, so the bloom is the
    /// same at any resolution and window size. `more_light` may be null, and is added to `light`.
    [[nodiscard]] const gl::Texture& bloom(const DrawContext& context, const gl::Texture& light,
                                           glm::bvec2 periodic,
                                           const gl::Texture* more_light = nullptr);
    /// A radial blur, outward from the centre of the box.
    [[nodiscard]] const gl::Texture& rays(const DrawContext& context, const gl::Texture& light);

private:
    std::array<gl::RenderTarget, 6> levels_;
    std::array<gl::RenderTarget, 2> ray_passes_;
};

} // namespace whorl::render
