#include "render/volume/flames.h"

#include "grid/rows.h"
#include "render/flame_light.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

/// Light spreads so smoothly that this many samples along the longest side are enough.
constexpr int irradiance_samples = 16;

/// Light past `max` keeps its hue.
std::uint32_t texel_of(glm::vec3 light, float max) {
    max = std::max({max, light.r, light.g, light.b});
    const glm::uvec3 codes = 255.0F * glm::sqrt(glm::clamp(light / max, 0.0F, 1.0F)) + 0.5F;
    return codes.r | codes.g << 8 | codes.b << 16;
}

std::size_t offset_of(glm::ivec3 cell, glm::ivec3 size) {
    return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
}

} // namespace

void Flames::light(const Volume& volume, const live::FlameScale& scale, double exposure,
                   bool with_haze) {
    size_ = live::cell_counts(volume.fuel);
    coarse_ = glm::clamp(size_ * irradiance_samples / std::max({size_.x, size_.y, size_.z}),
                         glm::ivec3(1), size_);
    texels_.assign(offset_of({0, 0, size_.z}, size_), 0);
    std::vector<glm::vec3> sources(offset_of({0, 0, coarse_.z}, coarse_), glm::vec3(0));
    const auto glowing = static_cast<float>(scale.ambient + 0.25 * scale.rise);
    const auto gain = static_cast<float>(exposure);
    for_cells(glm::ivec3(0), size_ - 1, [&](glm::ivec3 cell) {
        const float fuel = std::max(volume.fuel.layer(cell.z)(cell.x, cell.y), 0.0F);
        const float temperature = volume.temperature.layer(cell.z)(cell.x, cell.y);
        if (temperature < glowing && fuel < 0.01F) return;
        const float soot =
            volume.dark_ink.columns > 0 ? value_under(volume.dark_ink, cell, size_) : 0;
        const auto fraction = static_cast<float>(scale.fraction(temperature));
        const glm::vec3 light = gain * flame_light(fraction, fuel, soot);
        const glm::vec3 haze = with_haze ? 0.5F * gain * fuel_haze(fraction, fuel) : glm::vec3(0);
        texels_[offset_of(cell, size_)] = texel_of(light + haze, max_light);
        sources[offset_of(cell * coarse_ / size_, coarse_)] += light;
    });
    spread(sources, volume.box);
}

glm::vec3 Flames::light_at(glm::ivec3 cell) const {
    const std::uint32_t texel = texels_[offset_of(cell, size_)];
    const glm::vec3 roots = glm::vec3(texel & 255, texel >> 8 & 255, texel >> 16 & 255) / 255.0F;
    return max_light * roots * roots;
}

// Each source falls off as the inverse square of the distance. Smoke casts no shadow in this light.
void Flames::spread(std::span<const glm::vec3> sources, Vec3 box) {
    const glm::vec3 cell_size = box / box.y / Vec3(coarse_);
    const float core = glm::dot(cell_size, cell_size) / 2;
    const float strength = per_height / std::pow(static_cast<float>(size_.y), 3.0F);
    std::vector<glm::vec3> sums(sources.size(), glm::vec3(0));
    for_cells(glm::ivec3(0), coarse_ - 1, [&](glm::ivec3 from) {
        const glm::vec3 power = strength * sources[offset_of(from, coarse_)];
        if (power.r < 1e-7F) return;
        glm::vec3* sum = sums.data();
        for_cells(glm::ivec3(0), coarse_ - 1, [&](glm::ivec3 to) {
            const glm::vec3 offset = glm::vec3(to - from) * cell_size;
            *sum++ += power * (1 / (glm::dot(offset, offset) + core));
        });
    });
    irradiance_.resize(sums.size());
    std::ranges::transform(sums, irradiance_.begin(),
                           [](glm::vec3 sum) { return texel_of(sum, max_irradiance); });
}

} // namespace whorl::render
