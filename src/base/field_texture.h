#pragma once

#include <glm/vec2.hpp>

#include <vector>

namespace whorl {

/// A copy of a field, sampled at the centres of its cells, that stays on the graphics card. It is
/// complete, and any context that shares with the solver's may draw it while the solver lives.
struct FieldTexture {
    unsigned name = 0; ///< Of an OpenGL texture with one channel.
    glm::ivec2 size{0, 0};
    std::vector<float> values; ///< Its rows from the bottom up, if they were asked for.
    /// A `GLsync` that a borrower leaves after its last draw. The lender waits for it, and deletes
    /// it.
    mutable void* drawn = nullptr;
};

/// What is left of `size` cells when whole blocks of them are averaged to fit `finest`.
[[nodiscard]] inline glm::ivec2 size_within(glm::ivec2 size, glm::ivec2 finest) {
    return size / ((size + finest - 1) / finest);
}

} // namespace whorl
