#pragma once

#include <string>

/// What differs for the renderer between OpenGL 3.3 and WebGL 2. Both need a current context.
namespace whorl::gl {

/// Whether textures of 32-bit floats can be filtered linearly. Many phones cannot.
[[nodiscard]] bool filters_floats();

/// Returns the lines that a shader starts with. They define FILTERS_FLOATS if that holds.
[[nodiscard]] std::string shader_preamble();

} // namespace whorl::gl
