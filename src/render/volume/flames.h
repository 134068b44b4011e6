#pragma once

#include "render/flow.h"

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace whorl::render {

/// The light that the flames of a 3D scene give, and the light that they cast on the smoke and the
/// floor. Texels are RGBA from the lowest byte up, along x, then y, then z. They hold square roots,
/// so that a byte resolves dim light too.
class Flames {
public:
    static constexpr float max_light = 24;     ///< What the largest code of `texels` stands for.
    static constexpr float max_irradiance = 4; ///< The same for `irradiance`.
    /// A flame that is the box's height over this thick is as bright as a flame in 2D.
    static constexpr float per_height = 9;

    /// `exposure` multiplies the light. `with_haze` also shows the unburnt fuel.
    void light(const Volume& volume, const live::FlameScale& scale, double exposure,
               bool with_haze);

    [[nodiscard]] glm::ivec3 size() const { return size_; }
    [[nodiscard]] std::span<const std::uint32_t> texels() const { return texels_; }
    /// The light of one cell in linear RGB.
    [[nodiscard]] glm::vec3 light_at(glm::ivec3 cell) const;
    [[nodiscard]] glm::ivec3 irradiance_size() const { return coarse_; }
    [[nodiscard]] std::span<const std::uint32_t> irradiance() const { return irradiance_; }

private:
    void spread(std::span<const glm::vec3> sources, Vec3 box);

    glm::ivec3 size_{1};
    glm::ivec3 coarse_{1};
    std::vector<std::uint32_t> texels_;
    std::vector<std::uint32_t> irradiance_;
};

/// The cell of `field` that is at the centre of `cell` in another grid over the same box.
[[nodiscard]] inline float value_under(FieldView field, glm::ivec3 cell, glm::ivec3 size) {
    const glm::ivec3 at = (2 * cell + 1) * live::cell_counts(field) / (2 * size);
    return field.layer(at.z)(at.x, at.y);
}

} // namespace whorl::render
