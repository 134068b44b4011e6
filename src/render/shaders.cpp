#include "render/shaders.h"

#include "base/embedded_file.h"

#include <stdexcept>
#include <string>

namespace whorl {

std::span<const EmbeddedFile> embedded_shaders();

namespace render {
namespace {

std::string text_of(std::string_view name) {
    for (const EmbeddedFile& file : embedded_shaders())
        if (file.name == name) return std::string(file.bytes);
    throw std::logic_error("no shader is named " + std::string(name));
}

} // namespace

gl::DrawCall Shader::begin() {
    if (!program_) {
        const std::string common = "#version 330 core\n" + text_of("common.glsl") +
                                   (library_ ? text_of(library_) : "") + "#line 1\n";
        program_.emplace(fragment_, common + text_of(vertex_), common + text_of(fragment_));
    }
    return program_->begin();
}

} // namespace render
} // namespace whorl
