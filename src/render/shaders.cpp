#include "render/shaders.h"

#include "core/embedded_file.h"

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

gl::Program load_program(std::string_view fragment, std::string_view vertex,
                         std::string_view library) {
    const std::string common = "#version 330 core\n" + text_of("common.glsl") +
                               (library.empty() ? "" : text_of(library)) + "#line 1\n";
    return {fragment, common + text_of(vertex), common + text_of(fragment)};
}

} // namespace render
} // namespace whorl
