#pragma once

#include "render/flow.h"
#include "render/volume/flames.h"

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace whorl::render {

/// The ink of a 3D scene as a lit volume of smoke, computed once for all the rays that march
/// through it. The light comes from a directional lamp and from the sky. Cells run along x, then y,
/// then z.
class Smoke {
public:
    /// The direction toward the lamp, scaled to rise by one cell.
    static constexpr glm::vec3 lamp{-0.9F, 1, 0.4F};
    /// The largest optical depth of a cell that a texel can hold.
    static constexpr float max_optical_depth = 4;
    /// The side of a block of `gaps`, in cells.
    static constexpr int block = 4;

    /// The optical depth of one box height of thick ink, for each unit of its amount.
    static constexpr float extinction_per_height = 36;
    /// Soot reflects some light, which is what shows it on black.
    static constexpr float dark_albedo = 0.09F;

    /// The optical depth of one box height of ink at this amount. Thin ink is hardly seen.
    [[nodiscard]] static float extinction(float amount) {
        return extinction_per_height * amount * amount / (amount + 0.12F);
    }

    /// Computes the lighting. `exposure` multiplies the ink. Without `shadows`, nothing blocks
    /// light. The `gaps` also leave room for `flames`, which may be null. If the volume has an
    /// absorbance, it is drawn as dye, which needs no light.
    void light(const Volume& volume, double exposure, bool shadows, const Flames* flames = nullptr);

    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] glm::ivec3 blocks() const { return (size_ + block - 1) / block; }
    /// RGBA from the lowest byte up: the light times the optical depth, and the optical depth. Each
    /// is stored as a square root, so that a byte resolves thin smoke too. For dye, the first three
    /// are the optical depths of its bands.
    [[nodiscard]] std::span<const std::uint32_t> texels() const { return texels_; }
    /// How much of the lamp's light reaches each cell.
    [[nodiscard]] std::span<const std::uint8_t> lamplight() const { return lamplight_; }
    /// How much light reaches the floor, in rows along x.
    [[nodiscard]] std::span<const std::uint8_t> floor() const { return floor_; }
    /// For empty-space skipping: each block's Chebyshev distance to the nearest block with smoke.
    [[nodiscard]] std::span<const std::uint8_t> gaps() const { return gaps_; }

private:
    /// The light in one horizontal slab of cells, with a ring of unshadowed ghost cells.
    struct Slab {
        std::vector<float> lamp;
        std::vector<float> sky;
    };

    void mark_solids(const Volume& volume);
    void propagate_light(int z);
    void scatter(const Volume& volume, int y, int z, float exposure, float shade);
    void absorb(const Volume& volume, int y, int z, float exposure);
    void mark_flames(const Flames& flames);
    void shadow_solids(int y, int z);
    void mark_blocks(int y, int z);
    void measure_gaps();
    [[nodiscard]] std::size_t row(int y, int z) const {
        return (static_cast<std::size_t>(z) * size_.y + y) * size_.x;
    }
    [[nodiscard]] std::size_t slab_row(int z) const {
        return static_cast<std::size_t>(z + 1) * (size_.x + 2) + 1;
    }

    glm::ivec3 size_{1};
    std::vector<std::uint32_t> texels_;
    std::vector<std::uint8_t> lamplight_;
    std::vector<std::uint8_t> floor_;
    std::vector<std::uint8_t> gaps_;
    std::vector<std::uint8_t> solid_;
    std::vector<float> zeros_; ///< A row of the dark ink, if there is none.
    Slab above_;
    Slab here_;
};

} // namespace whorl::render
