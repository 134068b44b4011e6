#pragma once

#include "gl/texture.h"
#include "grid/field.h"
#include "grid/red_black_field.h"

#include <glm/vec4.hpp>

#include <span>
#include <vector>

namespace whorl::gpu {

/// The grid, boundary conditions and channels of a field on the GPU.
struct FieldSpec {
    Grid grid;
    Boundary boundary{};
    /// It has three channels, and not one. So have all fields on the ink's grid, which thus share
    /// their passes and spare textures. The channels that a scalar lacks stay zero.
    bool is_rgb = false;

    [[nodiscard]] glm::ivec2 cells() const { return {grid.columns, grid.rows}; }
    [[nodiscard]] Patch with_ghosts() const { return {glm::ivec2(-1), cells() + 1}; }
    /// The bounding box of `patch` and the ghost cells that derive from it.
    [[nodiscard]] Patch with_dependent_ghosts(Patch patch) const;
};

/// A field in a texture, with a ring of ghost cells, so cell (0, 0) is texel (1, 1). A pass cannot
/// read the texture that it writes, so it writes a spare one and the two are swapped (ping-pong).
struct DeviceField {
    FieldSpec spec;
    gl::RenderTarget target;
};

[[nodiscard]] inline glm::ivec2 unit_along(int axis) {
    return {1 - axis, axis};
}

[[nodiscard]] inline gl::Viewport texels_of(Patch patch) {
    return {patch.low + 1, patch.high - patch.low};
}

// These copy whole fields with their ghost cells. The host has one `Field` for each channel.
void upload(std::span<const Field> channels, DeviceField& to);
void upload(const RedBlackField& values, DeviceField& to);
void download(const gl::RenderTarget& from, std::span<Field> channels);
void download(const gl::RenderTarget& from, RedBlackField& values);

/// A staging buffer for one patch of a table.
class TexelBlock {
public:
    TexelBlock(Patch patch, glm::vec4 blank);

    /// A cell outside the patch reads as `blank`, and writes to it are ignored.
    [[nodiscard]] glm::vec4& operator[](glm::ivec2 cell);
    void upload(const gl::Texture& to) const;

private:
    Patch patch_;
    std::vector<glm::vec4> texels_;
    glm::vec4 blank_;
    glm::vec4 outside_;
};

} // namespace whorl::gpu
