#pragma once

#include "base/picture.h"
#include "gl/handle.h"
#include "whorl/field_view.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <span>

namespace whorl::gl {

/// A rectangle of a framebuffer's pixels, from its bottom left corner.
struct Viewport {
    glm::ivec2 corner{0, 0};
    glm::ivec2 size{1, 1};
};

/// A texture that something else owns.
struct TextureView {
    GLuint name = 0;
    glm::ivec2 size{0, 0};

    /// Says along which axes it repeats.
    void wrap(glm::bvec2 axes) const;
};

/// A 2D texture, filtered linearly, and clamped at its edges unless it is told to wrap.
class Texture {
public:
    Texture();

    /// Keeps the storage if the size and the format are as before. GL_RGBA32UI is not filtered.
    void reserve(glm::ivec2 size, GLint format);
    /// Fills it with floats: `layout` is GL_RED, GL_RG, GL_RGB or GL_RGBA. GL_RGB keeps 8 bits.
    void upload(FieldView texels, GLenum layout = GL_RED);
    /// Fills a part of what has been reserved with rows of floats.
    void upload(const float* texels, GLenum layout, const Viewport& part) const;
    /// Takes `part` of an image of bytes, in GL_RED or GL_RGB. The rest is kept if the size is.
    void upload(std::span<const std::uint8_t> image, glm::ivec2 size, GLenum layout,
                const Viewport& part);
    /// Adds smaller copies of what it holds, so that it can be drawn at any size.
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

    /// One channel, or four with red in the lowest byte.
    void upload(std::span<const std::uint8_t> texels, glm::ivec3 size);
    void upload(std::span<const std::uint32_t> texels, glm::ivec3 size);

    [[nodiscard]] GLuint name() const { return handle_.name(); }

private:
    void upload(const void* texels, glm::ivec3 size, GLenum layout, GLenum type);

    Handle handle_;
    glm::ivec3 size_{0};
    GLenum layout_ = 0;
};

/// A texture that can be drawn into.
class Target {
public:
    Target();

    /// Sizes it and directs drawing to the whole of it.
    void begin(glm::ivec2 size, glm::bvec2 wraps, GLint format = GL_RGBA16F);
    /// Directs drawing and reading to it, as it is.
    void bind() const { glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name()); }

    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    Texture texture_;
    Handle framebuffer_;
};

/// The one that is drawn into.
[[nodiscard]] GLuint bound_framebuffer();

/// Reads back a part of the bound framebuffer, whose colours are multiplied by their alpha.
[[nodiscard]] Picture read_pixels(const Viewport& area, bool with_alpha = false);

} // namespace whorl::gl
