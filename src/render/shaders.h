#pragma once

#include "gl/program.h"

#include <string_view>

namespace whorl::render {

/// A program from the embedded files of `shaders/`. Each is given common.glsl first, and then
/// any `library`.
[[nodiscard]] gl::Program load_program(std::string_view fragment,
                                       std::string_view vertex = "canvas.vert",
                                       std::string_view library = "");

} // namespace whorl::render
