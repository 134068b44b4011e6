#include "gl/program.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <array>

namespace whorl::gl {
namespace {

void require(std::string_view name, GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
             PFNGLGETSHADERINFOLOGPROC get_log) {
    GLint good = GL_FALSE;
    get(object, status, &good);
    if (good == GL_TRUE) return;
    std::array<char, 1024> log{};
    get_log(object, log.size(), nullptr, log.data());
    throw RunError(fmt::format("the graphics driver refuses the shader {}: {}", name, log.data()));
}

} // namespace

Draw::Draw(GLuint program, GLuint vertex_array) : program_(program) {
    glUseProgram(program);
    glBindVertexArray(vertex_array);
}

Draw& Draw::set(const char* name, float value) {
    glUniform1f(glGetUniformLocation(program_, name), value);
    return *this;
}

Draw& Draw::set(const char* name, glm::vec2 value) {
    glUniform2f(glGetUniformLocation(program_, name), value.x, value.y);
    return *this;
}

Draw& Draw::set(const char* name, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + next_unit_);
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program_, name), next_unit_++);
    return *this;
}

void Draw::strips(int vertices, int count) const {
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, count);
}

Program::Program(std::string_view name, const std::string& vertex, const std::string& fragment)
    : program_(glCreateProgram(), [](GLuint program) { glDeleteProgram(program); }),
      vertex_array_(Handle::generate(glGenVertexArrays,
                                     [](GLuint array) { glDeleteVertexArrays(1, &array); })) {
    const auto attach = [&](GLenum stage, const char* source) {
        const Handle shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
        glShaderSource(shader.name(), 1, &source, nullptr);
        glCompileShader(shader.name());
        require(name, shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
        glAttachShader(program_.name(), shader.name());
    };
    attach(GL_VERTEX_SHADER, vertex.c_str());
    attach(GL_FRAGMENT_SHADER, fragment.c_str());
    glLinkProgram(program_.name());
    require(name, program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

} // namespace whorl::gl
