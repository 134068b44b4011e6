#pragma once

#include "gl/handle.h"
#include "gl/texture.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <string>
#include <string_view>

namespace whorl::gl {

/// One draw call being set up. It draws with no vertex data: shaders go by `gl_VertexID`.
class Draw {
public:
    Draw(GLuint program, GLuint vertex_array);

    Draw& set(const char* name, float value);
    Draw& set(const char* name, glm::vec2 value);
    Draw& set(const char* name, glm::vec3 value);
    Draw& set(const char* name, int value);
    Draw& set(const char* name, glm::ivec2 value);
    Draw& set(const char* name, glm::vec4 value) { return set(name, std::span(&value, 1)); }
    Draw& set(const char* name, std::span<const glm::vec4> values);
    Draw& set(const char* name, TextureView texture);
    Draw& set(const char* name, const VolumeTexture& texture);
    /// Whether the program has any use for that uniform.
    [[nodiscard]] bool takes(const char* name) const;

    /// Draws `count` four-cornered triangle strips.
    void quads(int count = 1) const { strips(4, count); }
    void strips(int vertices, int count) const;

private:
    Draw& bind(const char* name, GLenum kind, GLuint texture);

    GLuint program_;
    GLint next_unit_ = 0;
};

class Program {
public:
    /// Throws `RunError`, with the driver's log, if it does not compile or link.
    Program(std::string_view name, const std::string& vertex, const std::string& fragment);
    /// The same, for a compute shader.
    Program(std::string_view name, const std::string& compute);

    [[nodiscard]] Draw begin() const { return {program_.name(), vertex_array_.name()}; }

private:
    Program();
    void attach(std::string_view name, GLenum stage, const std::string& source);
    void link(std::string_view name);

    Handle program_;
    Handle vertex_array_;
};

} // namespace whorl::gl
