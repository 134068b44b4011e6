#pragma once

#include "gl/handle.h"
#include "gl/texture.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <string>
#include <string_view>

namespace whorl::gl {

/// Sets the uniforms and textures of one draw call, and issues it. There is no vertex data: the
/// shaders compute positions from `gl_VertexID`.
class DrawCall {
public:
    DrawCall(GLuint program, GLuint vertex_array);

    DrawCall& set(const char* name, float x) { return uniform(name, glUniform1f, x); }
    DrawCall& set(const char* name, glm::vec2 v) { return uniform(name, glUniform2f, v.x, v.y); }
    DrawCall& set(const char* name, glm::vec3 v) { return uniform(name, glUniform3fv, 1, &v.x); }
    DrawCall& set(const char* name, int x) { return uniform(name, glUniform1i, x); }
    DrawCall& set(const char* name, glm::ivec2 v) { return uniform(name, glUniform2i, v.x, v.y); }
    DrawCall& set(const char* name, glm::vec4 value) { return set(name, std::span(&value, 1)); }
    DrawCall& set(const char* name, std::span<const glm::vec4> values) {
        return uniform(name, glUniform4fv, static_cast<GLsizei>(values.size()), &values.front().x);
    }
    DrawCall& set(const char* name, TextureView t) { return bind(name, GL_TEXTURE_2D, t.name); }
    DrawCall& set(const char* name, const VolumeTexture& t) {
        return bind(name, GL_TEXTURE_3D, t.name());
    }
    /// Whether the uniform is active. The compiler removes those that a program does not read.
    [[nodiscard]] bool has_uniform(const char* name) const {
        return glGetUniformLocation(program_, name) >= 0;
    }

    /// Draws `count` instances of a triangle strip, which has four vertices for a quad.
    void quads(int count = 1) const { strips(4, count); }
    void strips(int vertices, int count) const {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, count);
    }

private:
    DrawCall& uniform(const char* name, auto setter, auto... values) {
        setter(glGetUniformLocation(program_, name), values...);
        return *this;
    }
    DrawCall& bind(const char* name, GLenum kind, GLuint texture);

    GLuint program_;
    GLint next_unit_ = 0;
};

/// A compiled and linked shader program.
class Program {
public:
    /// Throws `RunError`, with the driver's log, if it does not compile or link.
    Program(std::string_view name, const std::string& vertex, const std::string& fragment)
        : Program(name,
                  {{GL_VERTEX_SHADER, vertex.c_str()}, {GL_FRAGMENT_SHADER, fragment.c_str()}}) {}
    /// Builds a compute shader, and throws in the same way.
    Program(std::string_view name, const std::string& compute)
        : Program(name, {{GL_COMPUTE_SHADER, compute.c_str()}}) {}

    [[nodiscard]] DrawCall begin() const { return {program_.name(), vertex_array_.name()}; }

private:
    Program(std::string_view name, std::initializer_list<std::pair<GLenum, const char*>> stages);

    Handle program_;
    Handle vertex_array_;
};

} // namespace whorl::gl
