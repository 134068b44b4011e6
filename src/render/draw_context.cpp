#include "render/draw_context.h"

#include "base/embedded_file.h"
#include "gl/dialect.h"

#include <stdexcept>
#include <string>

namespace whorl {

std::span<const EmbeddedFile> embedded_shaders();

namespace render {

gl::DrawCall DrawContext::begin(const char* fragment, const char* vertex, const char* library,
                                const std::string& switches) const {
    const auto source = [](std::string_view name) {
        for (const EmbeddedFile& file : embedded_shaders())
            if (file.name == name) return std::string(file.bytes);
        throw std::logic_error("no shader is named " + std::string(name));
    };
    const ShaderCache::key_type files{fragment, vertex, library, switches};
    if (!shaders.contains(files)) {
        const std::string prefix = gl::shader_preamble() + switches + source("common.glsl") +
                                   (*library ? source(library) : "") + "#line 1\n";
        shaders.try_emplace(files, fragment, prefix + source(vertex), prefix + source(fragment));
    }
    return shaders.at(files)
        .begin()
        .set("pixels", glm::vec2(area.size))
        .set("view_corner", glm::vec2(0))
        .set("view_size", glm::vec2(1))
        .set("scale", scale)
        .set("opaque", display.transparent ? 0.0F : 1.0F)
        .set("dither_amount", display.dithers ? 1.0F : 0.0F)
        .set("high_range", display.high_range ? 1 : 0);
}

std::string DrawContext::ink_switches() const {
    const live::Appearance& appearance = flow.appearance;
    return std::string(is_dye() ? "#define DYE\n" : "") +
           (appearance.has_dark_ink ? "#define DARK_INK\n" : "") +
           (appearance.fire ? "#define FIRE\n" : "");
}

void DrawContext::set_viewport(const gl::Viewport& part) const {
    const glm::ivec2 corner = area.corner + part.corner;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(corner.x, corner.y, part.size.x, part.size.y);
}

void DrawContext::draw_part(gl::DrawCall& draw, const gl::Viewport& part) const {
    set_viewport(part);
    draw.set("view_corner", glm::vec2(part.corner) / glm::vec2(area.size))
        .set("view_size", glm::vec2(part.size) / glm::vec2(area.size))
        .quads();
}

} // namespace render
} // namespace whorl
