#pragma once

#include "render/flow.h"

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace whorl::render {

/// The ink of a 3D scene as smoke, lit once for all the rays that will cross it. Cells run along
/// x, then y, then z.
class Smoke {
public:
    /// Toward the lamp, in cells for each cell upward.
    static constexpr glm::vec3 lamp{-0.9F, 1, 0.4F};
    /// The optical depth of the thickest cell that can be told apart.
    static constexpr float thickest = 4;
    /// The side of a block of `gaps`, in cells.
    static constexpr int block = 4;

    /// `exposure` multiplies the ink. With no `shadows`, smoke and bodies stop no light.
    void light(const Space& space, double exposure, bool shadows);

    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] glm::ivec3 blocks() const { return (size_ + block - 1) / block; }
    /// From the lowest byte up: red, green and blue light × thickness, and the thickness. Each is
    /// the root of a share, so that a byte serves thin smoke too.
    [[nodiscard]] std::span<const std::uint32_t> texels() const { return texels_; }
    /// How much of the lamp's light reaches each cell.
    [[nodiscard]] std::span<const std::uint8_t> lamplight() const { return lamplight_; }
    /// How much light reaches the floor, in rows along x.
    [[nodiscard]] std::span<const std::uint8_t> floor() const { return floor_; }
    /// For each block, how many blocks away the nearest with any smoke is, along the furthest axis.
    [[nodiscard]] std::span<const std::uint8_t> gaps() const { return gaps_; }

private:
    /// The light in one level of cells, with a rim that nothing shades.
    struct Level {
        std::vector<float> lamp;
        std::vector<float> sky;
    };

    void mark_solids(const Space& space);
    void pass_down(int z);
    void scatter(const Space& space, int y, int z, float exposure, float shade);
    void block_light(int y, int z);
    void mark_blocks(int y, int z);
    void measure_gaps();
    [[nodiscard]] std::size_t row(int y, int z) const {
        return (static_cast<std::size_t>(z) * size_.y + y) * size_.x;
    }
    [[nodiscard]] std::size_t level_row(int z) const {
        return static_cast<std::size_t>(z + 1) * (size_.x + 2) + 1;
    }

    glm::ivec3 size_{1};
    std::vector<std::uint32_t> texels_;
    std::vector<std::uint8_t> lamplight_;
    std::vector<std::uint8_t> floor_;
    std::vector<std::uint8_t> gaps_;
    std::vector<std::uint8_t> solid_;
    Level above_;
    Level here_;
};

} // namespace whorl::render
