#pragma once

#include "gl/texture.h"
#include "grid/field.h"
#include "grid/red_black_field.h"

#include <glm/vec4.hpp>

#include <span>
#include <vector>

namespace whorl::gpu {

/// Where a field is sampled, and how it goes on past the edges.
struct Lattice {
    Grid grid;
    Boundary boundary{};
    bool is_ink = false; ///< It has three channels.

    [[nodiscard]] glm::ivec2 cells() const { return {grid.columns, grid.rows}; }
    [[nodiscard]] Patch with_ghosts() const { return {glm::ivec2(-1), cells() + 1}; }
    /// `patch`, with the ghosts that follow from it and all that lies between.
    [[nodiscard]] Patch reach_of(Patch patch) const;
};

/// A texture that is laid out as a field of the CPU is, with a ring of ghost cells. A pass cannot
/// read what it writes, so textures of one size trade places.
struct DeviceField {
    Lattice lattice;
    gl::RenderTarget sheet;
};

[[nodiscard]] inline glm::ivec2 unit_along(int axis) {
    return {1 - axis, axis};
}

/// The texels of some cells.
[[nodiscard]] inline gl::Viewport texels_of(Patch patch) {
    return {patch.low + 1, patch.high - patch.low};
}

// Ghosts and all. There is one of the CPU's fields for each channel.
void upload(std::span<const Field> channels, DeviceField& to);
void upload(const RedBlackField& values, DeviceField& to);
void download(const gl::RenderTarget& from, std::span<Field> channels);
void download(const gl::RenderTarget& from, RedBlackField& values);

/// Some cells of a table, on their way to its texture.
class TexelBlock {
public:
    TexelBlock(Patch patch, glm::vec4 blank);

    /// A cell outside the patch is blank, and drops what it is given.
    [[nodiscard]] glm::vec4& operator[](glm::ivec2 cell);
    void upload(const gl::Texture& to) const;

private:
    Patch patch_;
    std::vector<glm::vec4> texels_;
    glm::vec4 blank_;
    glm::vec4 outside_;
};

} // namespace whorl::gpu
