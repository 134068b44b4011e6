#pragma once

#include <glm/vec2.hpp>

#include <vector>

namespace whorl {

/// A cell-centred copy of a field that stays on the graphics card. It is fully written, and any GL
/// context that shares objects with the solver's may draw it while the solver exists.
struct FieldTexture {
    unsigned name = 0; ///< The name of a single-channel OpenGL texture.
    glm::ivec2 size{0, 0};
    std::vector<float> values; ///< Its rows from the bottom up, if they were asked for.
    /// A `GLsync` that the renderer sets after its last read. The solver waits for it and deletes
    /// it.
    mutable void* read_fence = nullptr;
};

/// The size after averaging whole blocks of cells, so that it is no more than `max_size`.
[[nodiscard]] inline glm::ivec2 downsampled_size(glm::ivec2 size, glm::ivec2 max_size) {
    return size / ((size + max_size - 1) / max_size);
}

} // namespace whorl
