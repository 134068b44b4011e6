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

DrawCall& DrawCall::set(const char* name, std::span<const glm::vec4> values) {
    return uniform(name, glUniform4fv, static_cast<GLsizei>(values.size()), &values.front().x);
}

bool DrawCall::has_uniform(const char* name) const {
    return glGetUniformLocation(program_, name) >= 0;
}

DrawCall& DrawCall::set(const char* name, TextureView texture) {
    return bind(name, GL_TEXTURE_2D, texture.name);
}

DrawCall& DrawCall::set(const char* name, const VolumeTexture& texture) {
    return bind(name, GL_TEXTURE_3D, texture.name());
}

DrawCall& DrawCall::bind(const char* name, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
    return set(name, next_unit_++);
}

void DrawCall::strips(int vertices, int count) const {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, count);
}

Program::Program()
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }),
      vertex_array_(Handle::generate(glGenVertexArrays,
                                     [](GLuint array) { glDeleteVertexArrays(1, &array); })) {}

Program::Program(std::string_view name, const std::string& vertex, const std::string& fragment)
    : Program() {
    attach(name, GL_VERTEX_SHADER, vertex);
    attach(name, GL_FRAGMENT_SHADER, fragment);
    link(name);
}

Program::Program(std::string_view name, const std::string& compute) : Program() {
    attach(name, GL_COMPUTE_SHADER, compute);
    link(name);
}

void Program::attach(std::string_view name, GLenum stage, const std::string& source) {
    const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
    const char* const text = source.c_str();
    glShaderSource(shader.name(), 1, &text, nullptr);
    glCompileShader(shader.name());
    check_gl_status(name, shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    glAttachShader(program_.name(), shader.name());
}

void Program::link(std::string_view name) {
    glLinkProgram(program_.name());
    check_gl_status(name, program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

} // namespace whorl::gl
