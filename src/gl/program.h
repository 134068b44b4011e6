#pragma once

#include "gl/handle.h"
#include "gl/texture.h"

#include <glm/vec2.hpp>

#include <string>
#include <string_view>

namespace whorl::gl {

/// One draw call being set up. It draws with no vertex data: shaders go by `gl_VertexID`.
class Draw {
public:
    Draw(GLuint program, GLuint vertex_array);

    Draw& set(const char* name, float value);
    Draw& set(const char* name, glm::vec2 value);
    Draw& set(const char* name, const Texture& texture);

    /// Draws `count` four-cornered triangle strips.
    void quads(int count = 1) const { strips(4, count); }
    void strips(int vertices, int count) const;

private:
    GLuint program_;
    GLint next_unit_ = 0;
};

class Program {
public:
    /// Throws `RunError`, with the driver's log, if it does not compile or link.
    Program(std::string_view name, const std::string& vertex, const std::string& fragment);

    [[nodiscard]] Draw begin() const { return {program_.name(), vertex_array_.name()}; }

private:
    Handle program_;
    Handle vertex_array_;
};

} // namespace whorl::gl
