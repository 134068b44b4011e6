#include "gl/program.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <array>

namespace whorl::gl {
namespace {

void check_gl_status(std::string_view name, GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                     PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint good = GL_FALSE;
    get(object, status, &good);
    if (good == GL_TRUE) return;
    std::array<char, 1024> log{};
    get_log(object, log.size(), nullptr, log.data());
    throw RunError(fmt::format("the graphics driver refuses the shader {}: {}", name, log.data()));
}

} // namespace

DrawCall::DrawCall(GLuint program, GLuint vertex_array) : program_(program) {
    glUseProgram(program);
    glBindVertexArray(vertex_array);
}

DrawCall& DrawCall::bind(const char* name, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
    return set(name, next_unit_++);
}

Program::Program(std::string_view name,
                 std::initializer_list<std::pair<GLenum, const char*>> stages)
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }),
      vertex_array_(Handle::generate(glGenVertexArrays,
                                     [](GLuint array) { glDeleteVertexArrays(1, &array); })) {
    for (const auto& [stage, source] : stages) {
        const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
        glShaderSource(shader.name(), 1, &source, nullptr);
        glCompileShader(shader.name());
        check_gl_status(name, shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
        glAttachShader(program_.name(), shader.name());
    }
    glLinkProgram(program_.name());
    check_gl_status(name, program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

} // namespace whorl::gl
