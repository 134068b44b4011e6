#pragma once

#include "base/picture.h"
#include "gl/handle.h"
#include "whorl/field_view.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <span>

namespace whorl::gl {

/// A rectangle of a framebuffer's pixels, from its bottom left corner.
struct Viewport {
    glm::ivec2 corner{0, 0};
    glm::ivec2 size{1, 1};
};

/// A non-owning reference to a 2D texture.
struct TextureView {
    GLuint name = 0;
    glm::ivec2 size{0, 0};

    /// Makes the texture repeat along these axes, and clamp along the others.
    void wrap(glm::bvec2 axes) const;
};

/// A 2D texture. By default it is filtered linearly and clamped at its edges.
class Texture {
public:
    Texture();

    /// Allocates storage, unless the size and format are unchanged. GL_RGBA32UI is not filtered,
    /// and 32-bit floats only where `filters_floats` holds.
    void reserve(glm::ivec2 size, GLint format);
    /// Uploads floats. `layout` is GL_RED, GL_RG or GL_RGBA.
    void upload(FieldView texels, GLenum layout = GL_RED);
    /// Uploads rows of floats into `part` of the reserved storage.
    void upload(const float* texels, GLenum layout, const Viewport& part) const;
    /// Uploads `part` of an 8-bit GL_RED, GL_RGB or GL_RGBA image. The rest is kept if `size` is
    /// unchanged.
    void upload(std::span<const std::uint8_t> image, glm::ivec2 size, GLenum layout,
                const Viewport& part);
    /// Generates mipmaps and switches to trilinear filtering.
    void make_mipmaps();

    operator TextureView() const { return {name(), size_}; }
    [[nodiscard]] GLint format() const { return format_; }
    [[nodiscard]] GLuint name() const { return handle_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    Handle handle_;
    glm::ivec2 size_{0, 0};
    GLint format_ = 0;
};

/// A 3D texture of bytes, filtered linearly and clamped at its edges.
class VolumeTexture {
public:
    VolumeTexture();

    /// Uploads one channel, or four with red in the lowest byte.
    void upload(std::span<const std::uint8_t> texels, glm::ivec3 size) {
        upload(texels.data(), size, GL_RED);
    }
    void upload(std::span<const std::uint32_t> texels, glm::ivec3 size) {
        upload(texels.data(), size, GL_RGBA);
    }

    [[nodiscard]] GLuint name() const { return handle_.name(); }

private:
    void upload(const void* texels, glm::ivec3 size, GLenum layout);

    Handle handle_;
    glm::ivec3 size_{0};
    GLenum layout_ = 0;
};

/// A texture with a framebuffer, so that it can be drawn into.
class RenderTarget {
public:
    RenderTarget();

    /// Resizes the texture, binds the framebuffer and sets the viewport to all of it.
    void begin(glm::ivec2 size, glm::bvec2 wraps, GLint format = GL_RGBA16F);
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name()); }

    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Texture texture_;
    Handle framebuffer_;
};

[[nodiscard]] GLuint bound_framebuffer();

/// Reads back `area` of the bound framebuffer, converting premultiplied alpha to straight alpha.
[[nodiscard]] Picture read_pixels(const Viewport& area, bool with_alpha = false);

/// Reads back one row of a framebuffer of floats, as it is.
void read_row(int y, std::span<glm::vec4> pixels);

} // namespace whorl::gl
