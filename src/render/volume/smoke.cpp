#include "render/volume/smoke.h"

#include "base/compiler_hints.h"
#include "geometry/mesh.h"
#include "grid/rows.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

/// Dye that is the box's height over this thick has its own colour.
constexpr float dye_per_height = 10;
constexpr float unseen_ink = 0.005F;
/// These are fractions of the extinction. Scattered light penetrates further than sight.
constexpr float lamp_extinction = 0.9F;
constexpr float sky_extinction = 0.35F;

/// In this order of arguments, a NaN comes out as zero.
float ink_amount(float value) {
    return std::min(64.0F, std::max(0.0F, value));
}

std::uint32_t byte_of(float fraction) {
    return static_cast<std::uint32_t>(static_cast<int>(255 * fraction + 0.499F));
}

bool holds_ink(const Volume& volume, int y, int z, float threshold) {
    int found = 0;
    for (const FieldView& channel : {volume.ink[0], volume.ink[1], volume.ink[2], volume.dark_ink})
        for (const float value : channel.layer(z).row(y)) found |= value > threshold ? 1 : 0;
    return found != 0;
}

/// `fraction` is a position in the solid's own axes, over its half size.
bool is_in_solid(const Solid& solid, Vec3 fraction) {
    if (solid.is_sphere) return glm::dot(fraction, fraction) < 1;
    if (any(greaterThanEqual(glm::abs(fraction), Vec3(1)))) return false;
    if (!solid.mesh) return true;
    const Mesh::Voxels& voxels = solid.mesh->voxels();
    return voxels.distance(fraction * Vec3(voxels.counts) * (voxels.side / 2)) < 0;
}

/// Nearly exp(-depth), in a form that vectorises.
float transmittance(float depth) {
    return 1 / (1 + depth * (1 + 0.5F * depth));
}

} // namespace

// Both lights come from above, so one sweep down the slabs propagates them through the box.
void Smoke::light(const Volume& volume, double exposure, bool shadows, const Flames* flames) {
    const FieldView& red = volume.ink[0];
    const bool has_ink = red.columns > 0;
    size_ = has_ink ? glm::ivec3(red.columns, red.rows, red.layers)
                    : glm::max(glm::ivec3(48.0 * glm::normalize(volume.box)), 1);
    texels_.assign(row(0, size_.z), 0);
    lamplight_.resize(texels_.size());
    gaps_.assign(static_cast<std::size_t>(blocks().x) * blocks().y * blocks().z, 255);
    for (std::vector<float>* one : {&above_.lamp, &above_.sky, &here_.lamp, &here_.sky})
        one->assign(slab_row(size_.z + 1), 1);
    solid_.assign(texels_.size(), 0);
    zeros_.assign(size_.x, 0);
    if (shadows) mark_solids(volume);

    const auto gain = static_cast<float>(exposure);
    for (int y = size_.y; y-- > 0;) {
        for (int z = 0; z < size_.z; ++z) {
            propagate_light(z);
            std::ranges::transform(
                std::span(&here_.lamp[slab_row(z)], size_.x), &lamplight_[row(y, z)],
                [](float fraction) { return static_cast<std::uint8_t>(byte_of(fraction)); });
            if (has_ink && holds_ink(volume, y, z, unseen_ink / gain)) {
                volume.absorbance[0].columns > 0 ? absorb(volume, y, z, gain)
                                                 : scatter(volume, y, z, gain, shadows ? 1 : 0);
                mark_blocks(y, z);
            }
            if (!volume.solids.empty()) shadow_solids(y, z);
        }
        std::swap(above_, here_);
    }
    floor_.clear();
    for (int z = 0; z < size_.z; ++z)
        for (std::size_t i = slab_row(z); i < slab_row(z) + size_.x; ++i)
            floor_.push_back(
                static_cast<std::uint8_t>(byte_of(0.5F * (above_.lamp[i] + above_.sky[i]))));
    if (flames) mark_flames(*flames);
    measure_gaps();
}

void Smoke::mark_solids(const Volume& volume) {
    const Vec3 cell = volume.box / Vec3(size_);
    for (const Solid& solid : volume.solids) {
        const auto cell_at = [&](Vec3 position) {
            return glm::ivec3(glm::clamp(position / cell, Vec3(0), Vec3(size_)));
        };
        const glm::ivec3 low = cell_at(solid.centre - solid.bounding_radius());
        const glm::ivec3 high = cell_at(solid.centre + solid.bounding_radius() + cell);
        const Vec2 axis(std::cos(solid.angle), std::sin(solid.angle));
        for (int z = low.z; z < high.z; ++z) {
            for (int y = low.y; y < high.y; ++y) {
                for (int x = low.x; x < high.x; ++x) {
                    const Vec3 offset = (Vec3(x, y, z) + 0.5) * cell - solid.centre;
                    const Vec3 local(axis.x * offset.x + axis.y * offset.y,
                                     axis.x * offset.y - axis.y * offset.x, offset.z);
                    if (is_in_solid(solid, local / solid.half_size)) solid_[row(y, z) + x] = 1;
                }
            }
        }
    }
}

/// Takes the light of one row from the slab above. Interpolation blurs the lamp's light a little in
/// each slab, which softens distant shadows. The sky's light is averaged from all sides.
void Smoke::propagate_light(int z) {
    static_assert(lamp.x < 0 && lamp.x >= -1 && lamp.z > 0 && lamp.z <= 1);
    const std::ptrdiff_t next = size_.x + 2;
    const float* const from_lamp = &above_.lamp[slab_row(z)];
    const float* const from_sky = &above_.sky[slab_row(z)];
    float* const to_lamp = &here_.lamp[slab_row(z)];
    float* const to_sky = &here_.sky[slab_row(z)];
    const auto leftward = [&](std::ptrdiff_t x) {
        return from_lamp[x] + lamp.x * (from_lamp[x] - from_lamp[x - 1]);
    };
    const std::ptrdiff_t count = size_.x;
    for (std::ptrdiff_t x = 0; x < count; ++x)
        to_lamp[x] = leftward(x) + lamp.z * (leftward(x + next) - leftward(x));
    for (std::ptrdiff_t x = 0; x < count; ++x)
        to_sky[x] = (from_sky[x - next - 1] + from_sky[x - next + 1] + from_sky[x + next - 1] +
                     from_sky[x + next + 1] + from_sky[x]) *
                    0.2F;
}

/// Computes the light that one row of smoke scatters, and attenuates the light that passes on.
void Smoke::scatter(const Volume& volume, int y, int z, float exposure, float shade) {
    const float* const red = volume.ink[0].layer(z).row(y).data();
    const float* const green = volume.ink[1].layer(z).row(y).data();
    const float* const blue = volume.ink[2].layer(z).row(y).data();
    const float* const dark =
        volume.dark_ink.columns > 0 ? volume.dark_ink.layer(z).row(y).data() : zeros_.data();
    float* const lamps = &here_.lamp[slab_row(z)];
    float* const skies = &here_.sky[slab_row(z)];
    std::uint32_t* const texels = &texels_[row(y, z)];
    const int count = size_.x;
    const float cell_side = 1 / static_cast<float>(size_.y);
    WHORL_VECTORISE
    for (int x = 0; x < count; ++x) {
        const float r = ink_amount(exposure * red[x]);
        const float g = ink_amount(exposure * green[x]);
        const float b = ink_amount(exposure * blue[x]);
        // The lower bound keeps all that follows clear of denormals, which are slow.
        const float k = ink_amount(exposure * dark[x]);
        const float amount = std::max(std::max(r, g), std::max(b, 1e-6F)) + k;
        const float depth = std::min(cell_side * extinction(amount), max_optical_depth);
        const float transmitted = transmittance(shade * lamp_extinction * depth);
        const float direct = lamps[x] * std::sqrt(transmitted);
        // Multiple scattering: this light goes deep, and is tinted by the smoke a second time.
        const float deep = 0.025F + 0.1F * std::sqrt(std::sqrt(direct));
        const float fraction = depth / max_optical_depth;
        const auto lit = [&](float channel, float from_lamp, float from_sky) {
            const float tint = std::max((channel + dark_albedo * k) / amount, 1e-6F);
            return byte_of(std::sqrt(fraction * tint *
                                     (from_lamp * direct + from_sky * skies[x] + deep * tint)));
        };
        texels[x] = lit(r, 0.82F, 0.04F) | lit(g, 0.78F, 0.07F) << 8 | lit(b, 0.72F, 0.14F) << 16 |
                    byte_of(std::sqrt(fraction)) << 24;
        lamps[x] = std::max(lamps[x] * transmitted, 1e-6F);
        skies[x] = std::max(skies[x] * transmittance(shade * sky_extinction * depth), 1e-6F);
    }
}

void Smoke::absorb(const Volume& volume, int y, int z, float exposure) {
    const float gain = exposure * dye_per_height / static_cast<float>(size_.y) / max_optical_depth;
    for (int x = 0; x < size_.x; ++x) {
        std::uint32_t texel = 0;
        std::uint32_t strongest = 0;
        for (std::uint32_t k = 0; k < 3; ++k) {
            const float fraction =
                std::min(ink_amount(gain * volume.absorbance[k].layer(z)(x, y)), 1.0F);
            const std::uint32_t code = byte_of(std::sqrt(fraction));
            texel |= code << (8 * k);
            strongest = std::max(strongest, code);
        }
        texels_[row(y, z) + x] = texel | strongest << 24;
    }
}

void Smoke::mark_flames(const Flames& flames) {
    const glm::ivec3 count = blocks();
    const std::uint32_t* texel = flames.texels().data();
    for_cells(glm::ivec3(0), flames.size() - 1, [&](glm::ivec3 cell) {
        if (*texel++ == 0) return;
        const auto block_at = [&](glm::ivec3 at) {
            return glm::clamp(at * size_ / flames.size() / block, glm::ivec3(0), count - 1);
        };
        for_cells(block_at(cell - 1), block_at(cell + 2), [&](glm::ivec3 at) {
            gaps_[(static_cast<std::size_t>(at.z) * count.y + at.y) * count.x + at.x] = 0;
        });
    });
}

void Smoke::shadow_solids(int y, int z) {
    float* const lamps = &here_.lamp[slab_row(z)];
    float* const skies = &here_.sky[slab_row(z)];
    const int count = size_.x;
    const std::uint8_t* const solid = &solid_[row(y, z)];
    for (int x = 0; x < count; ++x) {
        lamps[x] = solid[x] != 0 ? 1e-6F : lamps[x];
        skies[x] = solid[x] != 0 ? 1e-6F : skies[x];
    }
}

/// Filtering spreads a cell's smoke into its neighbours, so their blocks are marked too.
void Smoke::mark_blocks(int y, int z) {
    const std::uint32_t* const texels = &texels_[row(y, z)];
    const glm::ivec3 count = blocks();
    const glm::ivec2 low = glm::max(glm::ivec2(y, z) - 1, 0) / block;
    const glm::ivec2 high =
        glm::min(glm::ivec2(y, z) + 1, glm::ivec2(size_.y, size_.z) - 1) / block;
    for (int x = 0; x < count.x; ++x) {
        std::uint32_t any = 0;
        for (int i = std::max(x * block - 1, 0); i < std::min((x + 1) * block + 1, size_.x); ++i)
            any |= texels[i];
        if (any >> 25 == 0) continue; // An optical depth of one code or less is invisible.
        for (const int layer : {low.y, high.y})
            for (const int line : {low.x, high.x})
                gaps_[(static_cast<std::size_t>(layer) * count.y + line) * count.x + x] = 0;
    }
}

// The Chebyshev distance transform is separable, so it is done one axis at a time.
void Smoke::measure_gaps() {
    constexpr int max_gap = 6;
    const glm::ivec3 count = blocks();
    std::vector<std::uint8_t> before;
    int stride = 1;
    for (int axis = 0; axis < 3; stride *= count[axis++]) {
        before = gaps_;
        for (int i = 0; i < std::ssize(gaps_); ++i) {
            const int at = i / stride % count[axis];
            int gap = std::min<int>(before[i], max_gap);
            for (int away = 1; away < gap; ++away)
                for (const int offset : {-away, away})
                    if (at + offset >= 0 && at + offset < count[axis])
                        gap = std::min(gap, std::max<int>(away, before[i + offset * stride]));
            gaps_[i] = static_cast<std::uint8_t>(gap);
        }
    }
}

} // namespace whorl::render
