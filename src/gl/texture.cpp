#include "gl/texture.h"

#include "gl/dialect.h"

#include <algorithm>
#include <utility>

namespace whorl::gl {
namespace {

/// Makes a 2D or 3D texture that is filtered linearly and clamped at its edges.
Handle make_texture(GLenum target) {
    Handle texture =
        Handle::generate(glGenTextures, [](GLuint name) { glDeleteTextures(1, &name); });
    glBindTexture(target, texture.name());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target, filter, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, GL_CLAMP_TO_EDGE);
    return texture;
}

/// Returns the layout and the type that go with a format. WebGL demands them even with no data.
std::pair<GLenum, GLenum> texels_of(GLint format) {
    switch (format) {
    case GL_R8: return {GL_RED, GL_UNSIGNED_BYTE};
    case GL_RGB8: return {GL_RGB, GL_UNSIGNED_BYTE};
    case GL_RGBA8: return {GL_RGBA, GL_UNSIGNED_BYTE};
    case GL_RGBA32UI: return {GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case GL_R32F: return {GL_RED, GL_FLOAT};
    case GL_RG32F: return {GL_RG, GL_FLOAT};
    default: return {GL_RGBA, GL_FLOAT};
    }
}

} // namespace

Texture::Texture() : handle_(make_texture(GL_TEXTURE_2D)) {}

void TextureView::wrap(glm::bvec2 axes) const {
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, axes.x ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, axes.y ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void Texture::make_mipmaps() {
    glBindTexture(GL_TEXTURE_2D, name());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void Texture::reserve(glm::ivec2 size, GLint format) {
    glBindTexture(GL_TEXTURE_2D, name());
    if (size == size_ && format == format_) return;
    size_ = size;
    format_ = format;
    const auto [layout, type] = texels_of(format);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, layout, type, nullptr);
    const bool has_floats = format == GL_R32F || format == GL_RG32F || format == GL_RGBA32F;
    if (has_floats ? filters_floats() : format != GL_RGBA32UI) return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void Texture::upload(const float* texels, GLenum layout, const Viewport& part) const {
    glBindTexture(GL_TEXTURE_2D, name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, part.corner.x, part.corner.y, part.size.x, part.size.y,
                    layout, GL_FLOAT, texels);
}

void Texture::upload(FieldView texels, GLenum layout) {
    const GLint floats = layout == GL_RED ? GL_R32F : layout == GL_RG ? GL_RG32F : GL_RGBA32F;
    reserve({texels.columns, texels.rows}, floats);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(texels.stride));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, layout, GL_FLOAT, texels.data);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::upload(std::span<const std::uint8_t> image, glm::ivec2 size, GLenum layout,
                     const Viewport& part) {
    reserve(size, layout == GL_RED ? GL_R8 : layout == GL_RGB ? GL_RGB8 : GL_RGBA8);
    const std::size_t first = static_cast<std::size_t>(part.corner.y) * size.x + part.corner.x;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, size.x);
    glTexSubImage2D(GL_TEXTURE_2D, 0, part.corner.x, part.corner.y, part.size.x, part.size.y,
                    layout, GL_UNSIGNED_BYTE,
                    &image[first * (layout == GL_RED   ? 1
                                    : layout == GL_RGB ? 3
                                                       : 4)]);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

VolumeTexture::VolumeTexture() : handle_(make_texture(GL_TEXTURE_3D)) {}

void VolumeTexture::upload(const void* texels, glm::ivec3 size, GLenum layout) {
    constexpr GLenum type = GL_UNSIGNED_BYTE;
    glBindTexture(GL_TEXTURE_3D, name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (size == size_ && layout == layout_)
        return glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, size.x, size.y, size.z, layout, type,
                               texels);
    size_ = size;
    layout_ = layout;
    glTexImage3D(GL_TEXTURE_3D, 0, layout == GL_RED ? GL_R8 : GL_RGBA8, size.x, size.y, size.z, 0,
                 layout, type, texels);
}

RenderTarget::RenderTarget()
    : framebuffer_(Handle::generate(glGenFramebuffers,
                                    [](GLuint name) { glDeleteFramebuffers(1, &name); })) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void RenderTarget::begin(glm::ivec2 size, glm::bvec2 wraps, GLint format) {
    texture_.reserve(size, format);
    TextureView(texture_).wrap(wraps);
    bind();
    glViewport(0, 0, size.x, size.y);
}

GLuint bound_framebuffer() {
    GLint name = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &name);
    return name;
}

void read_row(int y, std::span<glm::vec4> pixels) {
    glReadPixels(0, y, static_cast<GLsizei>(pixels.size()), 1, GL_RGBA, GL_FLOAT, pixels.data());
}

Picture read_pixels(const Viewport& area, bool with_alpha) {
    // WebGL reads pixels only as RGBA.
    const std::size_t width = area.size.x;
    std::vector<std::uint8_t> rgba(4 * width * area.size.y);
    glReadPixels(area.corner.x, area.corner.y, area.size.x, area.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba.data());
    const Pixel pixel = with_alpha ? Pixel::srgb_alpha : Pixel::srgb;
    Picture picture{area.size.x, area.size.y,
                    std::vector<std::uint8_t>(rgba.size() / 4 * bytes_in(pixel)), pixel};
    std::uint8_t* const rgb = picture.rgb.data();
    std::uint8_t* next = rgb;
    for (int y = area.size.y - 1; y >= 0; --y) {
        const std::uint8_t* const row = &rgba[4 * width * y];
        if (with_alpha) next = std::copy_n(row, 4 * width, next);
        for (std::size_t x = 0; !with_alpha && x < width; ++x)
            next = std::copy_n(row + 4 * x, 3, next);
    }
    for (std::size_t i = 0; with_alpha && i < picture.rgb.size(); i += 4) {
        const int alpha = rgb[i + 3];
        for (std::size_t k = i; alpha > 0 && k < i + 3; ++k)
            rgb[k] = static_cast<std::uint8_t>(std::min((255 * rgb[k] + alpha / 2) / alpha, 255));
    }
    return picture;
}

} // namespace whorl::gl
