#pragma once

#include "gl/program.h"

#include <optional>

namespace whorl::render {

/// A GL program made from the embedded files of `shaders/`, compiled on first use. Both stages are
/// prefixed with common.glsl and then with `library`, if there is one.
class Shader {
public:
    explicit Shader(const char* fragment, const char* vertex = "canvas.vert",
                    const char* library = nullptr)
        : fragment_(fragment), vertex_(vertex), library_(library) {}

    [[nodiscard]] gl::DrawCall begin();

private:
    const char* fragment_;
    const char* vertex_;
    const char* library_;
    std::optional<gl::Program> program_;
};

} // namespace whorl::render
