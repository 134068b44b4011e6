#pragma once

#include "gl/program.h"

#include <optional>

namespace whorl::render {

/// A program from the embedded files of `shaders/`, compiled when it is first used. Each is given
/// common.glsl first, and then any `library`.
class Shader {
public:
    explicit Shader(const char* fragment, const char* vertex = "canvas.vert",
                    const char* library = nullptr)
        : fragment_(fragment), vertex_(vertex), library_(library) {}

    [[nodiscard]] gl::Draw begin();

private:
    const char* fragment_;
    const char* vertex_;
    const char* library_;
    std::optional<gl::Program> program_;
};

} // namespace whorl::render
